/** What the stages up to the timeline know of a job. */
import type { Line } from '../parse/line.ts';
import type { AnalysisContext } from './context.ts';
import type { Finding } from './findings.ts';
import type { SubjectIndex } from './identity/subjects.ts';
import type { OutputIndex } from './timeline/output.ts';

export interface JobModel {
  context: AnalysisContext;
  subjects: SubjectIndex;
  output: OutputIndex;
  /** The program's end marker of each file that ends with one. */
  finalSuccesses: Finding[];
  /** Timing summaries and closing words that no rule knows, at most one for each file. */
  closingLines: Line[];
  /** Template ids of a good run's messages. */
  baseline: Set<number>;
}
