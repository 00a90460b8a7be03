/** The line filter's memory map. It follows the scan's, so the two do not overlap. */
// Node imports this file through `src/scan`, and requires the extension.
import { MEMORY_END } from './layout.ts';

// Lower-case search strings, of which a line must contain one.
export const MAX_NEEDLES = 16;
export const MAX_NEEDLE_BYTES = 248;
export const NEEDLES = MEMORY_END;
export const NEEDLE_LENGTH = 0;
export const NEEDLE_NEXT = 4; // the address of its next match in the block
export const NEEDLE_TEXT = 8;
export const NEEDLE_SIZE = NEEDLE_TEXT + MAX_NEEDLE_BYTES;

// Sets of numbers, as ascending pairs of a first and a last member.
export const MAX_RANGES = 1 << 18;
export const FILTER_RANKS = NEEDLES + MAX_NEEDLES * NEEDLE_SIZE;
export const FILTER_TEMPLATES = FILTER_RANKS + 8 * MAX_RANGES;
/** As a range count: the set contains every number. */
export const ANY = -1;

// The output for one block: the start, end and outcome of each piece that was not rejected.
export const MAX_BLOCK_BYTES = 1 << 20;
export const SELECTED = FILTER_TEMPLATES + 8 * MAX_RANGES;
export const SELECTED_SIZE = 12;
export const REJECTED = 0;
export const ACCEPTED = 1;
/** The line does not match as a whole, but may contain several messages, of which one matches. */
export const AMBIGUOUS = 2;
export const SELECT_END = SELECTED + MAX_BLOCK_BYTES * SELECTED_SIZE;
