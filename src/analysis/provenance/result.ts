/** The result of the provenance stage. */
import type { FileSummary } from '../../model/diagnosis.ts';
import type { JoinResult, TextKind } from '../../model/vocabulary.ts';
import type { Line } from '../../parse/line.ts';

export interface TextKinds {
  /** By file index. */
  fileKinds: TextKind[];
  /** By `Line.index`. */
  lineKinds: TextKind[];
}

export interface Provenance extends TextKinds {
  /** For the lines of accounting records and kernel events. */
  lineJoins: Map<Line, JoinResult>;
  /** By file index: the number of records with each result. */
  fileJoins: Map<number, NonNullable<FileSummary['joins']>>;
}
