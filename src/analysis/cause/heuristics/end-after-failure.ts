import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';
import { isExplanation, isExternalEnd, needsReason, pickFirstOfEachRule } from '../../finding-kinds.ts';
import { compareEvents } from '../../timeline/order.ts';
import { showsProgress } from '../../timeline/output.ts';

/** A job whose rank has died often hangs until its time limit, or until its owner cancels it. */
export function demoteEndAfterFailure({ context, output }: JobOutcome, candidates: Finding[]): Judgment[] {
  const deaths = pickFirstOfEachRule(candidates).filter(
    (finding) => finding.fatal && !isExternalEnd(finding) && (isExplanation(finding) || needsReason(finding)),
  );
  const isEarlierDeath = (death: Finding, end: Finding): boolean =>
    death.line.file === end.line.file &&
    compareEvents(context, death, end) === 'before' &&
    (death.tier !== 'weak' || !showsProgress(output.countAfter(death, end)));
  const ends = pickFirstOfEachRule(candidates.filter(isExternalEnd)).filter(
    (end) => end.emitter === 'scheduler' && deaths.some((death) => isEarlierDeath(death, end)),
  );
  const lateEnds = candidates.filter((finding) =>
    ends.some((end) => end.effectiveRule === finding.effectiveRule),
  );
  return judgeAll(lateEnds, 'alternative', 'ended-after-failure');
}
