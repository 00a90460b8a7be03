/** Finds thousands of literals in one pass. */
import { foldText, listCandidates } from './grams';
import * as L from './layout';

const NO_MATCH = 0;
const FULL_MATCH = 1;
/** The literal matches up to the line boundary: a mail client may have wrapped the line. */
const TRUNCATED = 2;
/** Shorter lines are assumed not to be wrapped. */
const MIN_WRAPPED_LENGTH: i32 = 32;

/** The length of the text on each side of a line break that `addSeamHits` searches. */
const SEAM_SIDE_BYTES: i32 = 64;

let hitCount = 0;
/** The address at which the last full comparison stopped. */
let comparisonEnd: i32 = 0;
/** If not 0, only a full match that contains the bytes on both sides of this address counts. */
let seam: i32 = 0;

/** Compares outwards from a gram, in direction `step`, up to the literal's sentinel or the text's `boundary`. */
function compareLiteral(literalAddress: i32, textAddress: i32, step: i32, boundary: i32): i32 {
  let literal = literalAddress;
  let text = textAddress;
  while (true) {
    const symbol = load<u8>(literal);
    comparisonEnd = text;
    if (symbol == L.LITERAL_SENTINEL) return FULL_MATCH;
    if (symbol != load<u8>(text)) return NO_MATCH;
    literal += step;
    if (symbol) {
      text += step;
      continue;
    }
    if (load<u8>(literal) == L.LITERAL_SENTINEL) return FULL_MATCH;
    while (text != boundary && !load<u8>(text)) text += step;
    if (text == boundary) return TRUNCATED;
  }
}

function confirmGram(address: i32, length: i32): void {
  const symbols = load<u32>(address);
  const bucket = (symbols * L.GRAM_MULTIPLIER) >>> (32 - L.GRAM_BUCKET_BITS);
  for (let gram = load<u32>(L.GRAM_BUCKETS + 4 * bucket); gram; gram = load<u32>(gram, L.GRAM_NEXT)) {
    if (load<u32>(gram, L.GRAM_SYMBOLS) != symbols) continue;
    const literalAddress = load<u32>(gram, L.GRAM_ADDRESS);
    // The middle two symbols of a gram are letters, so both comparisons start inside the word.
    const forwards = compareLiteral(literalAddress + 2, address + 2, 1, L.FOLDED + length);
    if (forwards == NO_MATCH || (forwards == TRUNCATED && length < MIN_WRAPPED_LENGTH)) continue;
    const matchEnd = comparisonEnd;
    const backwards = compareLiteral(literalAddress + 1, address + 1, -1, L.FOLDED - 1);
    if (backwards == NO_MATCH || hitCount == L.MAX_HITS) continue;
    if (seam && ((forwards | backwards) != FULL_MATCH || matchEnd <= seam || comparisonEnd >= seam - 1))
      continue;
    const hit = L.HITS + 8 * hitCount++;
    store<u32>(hit, 2 * load<u32>(gram, L.GRAM_LITERAL) + <u32>((forwards | backwards) != FULL_MATCH));
    store<u32>(hit, address + 1 - L.FOLDED, 4);
  }
}

/** Fills HITS and returns their number. `length` is at most TEXT_BYTES. */
export function findLiterals(start: i32, length: i32): i32 {
  hitCount = seam = 0;
  return addHits(start, length);
}

/**
 * After `findLiterals` on the line from `start` to `end`: adds the literals that span its line break, since a
 * terminal wraps in the middle of a word. Returns the number of all hits.
 */
export function addSeamHits(start: i32, end: i32): i32 {
  const textEnd = end - i32(load<u8>(end - 1) == 13);
  if (textEnd - start < MIN_WRAPPED_LENGTH) return hitCount;
  const headLength = min(SEAM_SIDE_BYTES, textEnd - start);
  memory.copy(L.TEXT, textEnd - headLength, headLength);
  memory.copy(L.TEXT + headLength, end + 1, SEAM_SIDE_BYTES);
  seam = L.FOLDED + headLength;
  return addHits(L.TEXT, headLength + SEAM_SIDE_BYTES);
}

function addHits(start: i32, length: i32): i32 {
  foldText(start, length);
  const listEnd = listCandidates(length);
  for (let entry: i32 = L.CANDIDATES; entry < listEnd; entry += 4) confirmGram(load<i32>(entry), length);
  return hitCount;
}
