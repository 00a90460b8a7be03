/** Wrapper patterns, which `workers/kernel/wrapper.ts` matches: literal ASCII text and these operators. */
import * as L from '../../../workers/kernel/layout.ts';
import type { Lexer } from '../lexer.ts';

export const BLANKS = String.fromCharCode(L.WRAPPER_BLANKS);
export const WORD = String.fromCharCode(L.WRAPPER_WORD);
export const DIGITS = String.fromCharCode(L.WRAPPER_DIGITS);
export const GROUP = String.fromCharCode(L.WRAPPER_GROUP);
export const RANK = String.fromCharCode(L.WRAPPER_RANK);
export const MAX_PATTERN_LENGTH = L.WRAPPER_BYTES - 1;

export interface UnwrappedLine {
  /** Absent if the line does not match the pattern. */
  wrapper?: string;
  /** The line as the job printed it. A rank in the wrapper becomes a label of the usual form. */
  text: string;
}

export function removeWrapper(lexer: Lexer, line: string, pattern?: string): UnwrappedLine {
  const length = pattern ? lexer.measureWrapper(line, pattern) : 0;
  if (length === 0) return { text: line };
  const wrapper = line.slice(0, length);
  if (pattern?.includes(RANK)) return { text: `${/\d+:$/.exec(wrapper)?.[0]} ${line.slice(length)}` };
  return { wrapper, text: line.slice(length).replace(/^[ \t]/, '') };
}
