import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import {
  groupByFile,
  hasCause,
  isExplanation,
  isExternalEnd,
  isOrigin,
  isProgramSuccess,
} from '../../finding-kinds.ts';
import { isLongOutput, showsProgress } from '../../timeline/output.ts';
import { hasFinalSuccessElsewhere } from '../success.ts';
import { hasFallback } from './fallback.ts';

const HANDLING =
  /\b(?:retry(?:ing)?\b(?! (?:count|exceeded|limit))|reducing|skipping|falling back|trying again)/i;
/** A process that dies of a fault adds a traceback or a launcher's report within this many lines of output. */
const MAX_REPORT_GAP_LINES = 3;

/** A program can catch these faults, or a library can continue without the failed resource. */
const isCatchable = (finding: Finding): boolean =>
  isOrigin(finding) &&
  finding.fatal &&
  !finding.rule.ending &&
  finding.emitter !== 'launcher' &&
  finding.emitter !== 'scheduler' &&
  !hasCause(finding, ['app.crash', 'app.error', 'app.mpi-usage', 'runtime.bug', 'limit.time', 'cancelled']);

/** A fault that is usually fatal was handled if no process died with it and the job continued. */
export function noteHandledFaults(job: JobModel, findings: Finding[]): Judgment[] {
  const { output } = job;
  const handled = [...groupByFile(findings).values()].flatMap((fileFindings) => {
    const deaths = fileFindings.filter((finding) => finding.fatal && !isCatchable(finding));
    const successes = fileFindings.filter(isProgramSuccess);
    const lastExternalEnd = deaths.findLast(isExternalEnd);
    const lastExplanation = deaths.findLast(isExplanation);
    let deathIndex = 0;
    return fileFindings.filter(isCatchable).filter((finding) => {
      while ((deaths[deathIndex]?.order ?? Infinity) < finding.order) deathIndex++;
      const [previous, next] = [deaths[deathIndex - 1], deaths[deathIndex]];
      if (previous && output.countAfter(previous, finding).lines <= MAX_REPORT_GAP_LINES) return false;
      const after = output.countAfter(finding, next);
      const isRecoverable =
        hasFallback(finding) || finding.emitter === 'shell' || HANDLING.test(finding.line.body);
      const isBefore = (death?: Finding): boolean => death !== undefined && finding.order < death.order;
      if (next)
        return (
          showsProgress(after) &&
          !output.isLastOfRank(finding) &&
          (isBefore(lastExternalEnd) || (isRecoverable && (isBefore(lastExplanation) || isLongOutput(after))))
        );
      const hasSucceeded =
        (successes.at(-1)?.order ?? -1) > finding.order ||
        (deaths.length === 0 && hasFinalSuccessElsewhere(job, finding));
      return isRecoverable && (hasSucceeded || isLongOutput(after));
    });
  });
  return judgeAll(handled, 'note', 'handled');
}
