import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';
import { getProcessKey } from '../../../parse/line.ts';
import { hasMinTier } from '../../../rules/tiers.ts';
import { isSecondaryFault, pickFirstOfEachRule } from '../../finding-kinds.ts';
import { compareEvents } from '../../timeline/order.ts';

/** Nearer than this, two messages may be one error and its wrapper. */
const MAX_RECORD_LINES = 6;

function isVictimOf({ context }: JobOutcome, death: Finding, effect: Finding): boolean {
  const isCrash = death.cause === 'app.crash' && hasMinTier(death, 'crash');
  const order = compareEvents(context, death, effect);
  if (death.line.file !== effect.line.file) {
    const [deadRank, rank] = [context.getRank(death.line), context.getRank(effect.line)];
    const isOtherRank = deadRank !== undefined && rank !== undefined && deadRank !== rank;
    // A crash breaks the connections of other ranks, but a broken connection rarely crashes another rank.
    return order === 'before' || (order === 'unknown' && isOtherRank && isCrash);
  }
  const processKey = getProcessKey(effect.line.identity);
  if (order !== 'before' || (processKey && processKey === getProcessKey(death.line.identity))) return false;
  const minDistance = isCrash || death.effectiveRule.marks === 'abort' ? 1 : MAX_RECORD_LINES;
  return Math.abs(effect.line.index - death.line.index) > minDistance;
}

/** Network errors, timeouts and lost daemons that follow the death of another process are its effects. */
export function demoteVictims(job: JobOutcome, candidates: Finding[]): Judgment[] {
  const deaths = pickFirstOfEachRule(candidates).filter(
    (finding) =>
      finding.fatal &&
      finding.cause?.startsWith('app.') &&
      hasMinTier(finding, 'wrapper') &&
      !finding.lines.some((line) => job.context.getFindings(line).some(isSecondaryFault)),
  );
  const victims = candidates.filter((finding) => {
    const mayBeEffect = isSecondaryFault(finding) || (!finding.fatal && finding.cause === 'limit.shm');
    const isRuntimeCrash = finding.cause === 'runtime.bug' && finding.values.signal;
    return mayBeEffect && !isRuntimeCrash && deaths.some((death) => isVictimOf(job, death, finding));
  });
  return judgeAll(victims, 'consequence', 'victim');
}
