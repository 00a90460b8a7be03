/** Decides which errors the job survived, and how each of its steps ended. */
import { isFault, isOrigin } from '../finding-kinds.ts';
import type { Finding } from '../findings.ts';
import { applyHeuristics, type Judgment } from '../heuristic.ts';
import type { JobModel } from '../job.ts';
import { RECOVERY_HEURISTICS } from './recovery/heuristics.ts';
import { splitSteps, type Step } from './steps.ts';

export interface JobOutcome extends JobModel {
  /** The errors that the job survived. */
  notes: Judgment[];
  /** Accounting rows and kernel lines that could not be tied to the job. */
  uncheckedRecords: Judgment[];
  /** All other errors, in printed order. */
  faults: Finding[];
  hasFailed: boolean;
  steps: Step[];
}

export function determineOutcome(job: JobModel): JobOutcome {
  const { remaining, judgments } = applyHeuristics(RECOVERY_HEURISTICS, job, job.context.findings);
  const hasFailed = remaining.some((finding) => finding.fatal || isOrigin(finding));
  const events = remaining.filter((finding) => hasFailed || !isFault(finding));
  return {
    ...job,
    notes: judgments.filter(({ effect }) => effect === 'note'),
    uncheckedRecords: judgments.filter(({ effect }) => effect !== 'note'),
    faults: events.filter(isFault),
    hasFailed,
    steps: splitSteps(job, events),
  };
}
