import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { isOrigin, isProgramSuccess } from '../../finding-kinds.ts';
import { hasFinalSuccessElsewhere } from '../success.ts';

/** Where no process is reported dead, the errors of ranks that lose their peers at exit are no failure. */
export function noteExitNoise(job: JobModel, findings: Finding[]): Judgment[] {
  if (findings.some((finding) => isOrigin(finding) && finding.fatal)) return [];
  const lastSuccesses = new Map(
    findings.filter(isProgramSuccess).map((success) => [success.line.file, success]),
  );
  const noise = findings.filter((finding) => {
    if (!finding.fatal || finding.emitter === 'scheduler') return false;
    const success = lastSuccesses.get(finding.line.file);
    if (!success) return hasFinalSuccessElsewhere(job, finding);
    return (
      success.order > finding.order ||
      (finding.emitter !== 'launcher' && job.finalSuccesses.includes(success))
    );
  });
  return judgeAll(noise, 'note', 'after-success');
}
