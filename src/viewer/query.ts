/** Request and response types between the viewer and the workers. */
import type { LineSet } from '../model/diagnosis.ts';
import type { NumberRange } from '../parse/number-ranges.ts';
import type { BlockRun } from '../scan/select-blocks.ts';

/** Matched case-insensitively. */
export interface SearchTerm {
  text: string;
  /** For `hosts`, `text` is a host list such as `cn[001-004],login1`. */
  kind: 'plain' | 'hosts' | 'pattern';
}

/** A line matches if it contains all `terms` and one of its messages matches both `ranks` and `templateIds`. */
export interface Query {
  terms: SearchTerm[];
  ranks?: NumberRange[];
  templateIds?: number[];
  /** If present, `templateIds` apply to whole lines, as in the scan's counts, with these exceptions. */
  exceptions?: Pick<LineSet, 'included' | 'excluded'>;
}

export interface RowRequest {
  runs: BlockRun[];
  query: Query;
  /** Skips the lines of the first file that precede this line number. */
  fromLine?: number;
  /** Returns one row per long line instead of one per matching segment. */
  wholeLines?: boolean;
  skip?: number;
  limit: number;
}

/** A line, or one segment of a long line. */
export interface Row {
  file: number;
  line: number;
  offset: number;
  /** The text in the file, with each run of NUL bytes collapsed to one. */
  raw: string;
  /** The messages after repair. If only some match the query, only those. */
  messages: string[];
  templateIds: number[];
  /** Whether the line continues before or after this row's text. */
  truncatedStart: boolean;
  truncatedEnd: boolean;
}

export type MatchRanges = [start: number, end: number][];
