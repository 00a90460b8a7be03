export const LF = 10;
export const CR = 13;

/** A sparse map between offsets and line numbers in one file: an entry about every 64 KB. */
export interface LineIndex {
  /** Ascending, from 0. An offset may fall inside a very long line. */
  offsets: Float64Array;
  /** The number of the line that each offset falls in, from 1. */
  lines: Float64Array;
  /** The byte that ends a line: LF, or CR in a file with no LF. */
  terminator: number;
}
