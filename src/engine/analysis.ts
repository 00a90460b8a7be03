import type { RunProfile } from '../compare/profile.ts';
import type { Details, Diagnosis } from '../model/diagnosis.ts';
import type { IndexedLog } from '../viewer/job-text.ts';

export const PROVISIONAL_INTERVAL_MS = 3000;

/** The result of `Engine.analyzeJob`. */
export interface Analysis {
  diagnosis: Diagnosis;
  details: Details;
  /** For the viewer, in the order of `diagnosis.files`. */
  logs: IndexedLog[];
  /** The ids of all message templates in the job, usable as another job's `baseline`. */
  templateIds: number[];
  /** Computed only with a `baseline`, which may be empty. */
  profile?: RunProfile;
}

export interface Progress {
  /** Measured in stored bytes, so a compressed file counts at its compressed size. */
  doneBytes: number;
  totalBytes: number;
}

export interface AnalyzeOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Receives a diagnosis of the data scanned so far. Its line numbers are not final. */
  onProvisional?: (diagnosis: Diagnosis) => void;
  /** Template ids from a successful run. Messages with these templates are discounted. */
  baseline?: number[];
  /** Skips computing `details`, for callers that show only the verdict. */
  verdictOnly?: boolean;
  /** The diagnosis will not be redacted, so it needs no `learntValues`. */
  isPrivate?: boolean;
  /** Overrides the scan task size. The result does not depend on it. */
  taskBytes?: number;
}
