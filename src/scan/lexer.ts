/** The text primitives of the scanner, for the layers above `scan/`. They give the same results as the scan. */
import type { ProcessKind } from './prefixes.ts';

export { PIECE } from '../../workers/kernel/layout.ts';

/** The fields parsed from the prefixes of a message. */
export interface ProcessIdentity {
  /** The length of the prefixes: the message text starts at this offset. */
  length: number;
  kind: ProcessKind;
  /** Whether a prefix is distinctive enough to start a message in the middle of a line. */
  embedded: boolean;
  rank?: number;
  host?: string;
  pid?: number;
  daemon?: number;
  time?: string;
}

export const NO_IDENTITY: Readonly<ProcessIdentity> = {
  length: 0,
  kind: 'none',
  embedded: false,
  rank: undefined,
  host: undefined,
  pid: undefined,
  daemon: undefined,
  time: undefined,
};

export interface Lexer {
  /** Parses the prefixes at index `from` of `text`. Returns NO_IDENTITY if there are none. */
  readPrefix(text: string, from?: number): ProcessIdentity;
  /** Returns the length of the match of the wrapper `pattern` at the start of `line`, or 0. */
  measureWrapper(line: string, pattern: string): number;
  /** Returns the id of the template under which the scan counts `line`. */
  hashTemplate(line: string): number;
  /** Calls `onHit` for every literal in `text`, with the offset of one of its letters. A hit may be reported twice. */
  findLiterals(text: string, onHit: (literal: number, offset: number) => void): void;
}
