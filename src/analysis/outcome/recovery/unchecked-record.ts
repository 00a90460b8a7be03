import type { Finding } from '../../findings.ts';
import { isFault } from '../../finding-kinds.ts';
import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { JobModel } from '../../job.ts';

/** A record that may be another job's can corroborate the verdict or be an alternative, but never decides it. */
export function excludeUncheckedRecords(_job: JobModel, findings: Finding[]): Judgment[] {
  const unchecked = findings.filter((finding) => isFault(finding) && finding.join === 'unchecked');
  return judgeAll(unchecked, 'alternative', 'unchecked-record');
}
