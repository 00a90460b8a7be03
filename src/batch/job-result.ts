import type { Diagnosis } from '../model/diagnosis.ts';

/** In milliseconds since 1970. A time without a zone is read as UTC. */
export interface TimeRange {
  first: number;
  last: number;
  /** The log prints no date, so both are the time at which its file was last modified. */
  isFileTime?: boolean;
}

export interface JobResult {
  name: string;
  /** The job id that grouping found in a file name or in the text. */
  id?: string;
  diagnosis: Diagnosis;
  times?: TimeRange;
  /** A sample of the job's template ids, from `createSketch`. A session does not restore it. */
  sketch?: number[];
}
