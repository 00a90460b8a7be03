/** How sure a verdict is. */
import { CONFIDENCES, type Confidence } from '../../model/vocabulary.ts';
import { hasMinTier } from '../../rules/tiers.ts';
import type { Ranking } from '../cause/ranking.ts';
import { isExplanation, isFromParallelStep } from '../finding-kinds.ts';
import { isUnclassifiedError, type Finding } from '../findings.ts';
import type { JobOutcome } from '../outcome/outcome.ts';
import { compareEvents } from '../timeline/order.ts';
import { isLongOutput } from '../timeline/output.ts';

/** Weights this close do not separate two causes. */
const MIN_WEIGHT_MARGIN = 8;

export const minConfidence = (...levels: Confidence[]): Confidence =>
  CONFIDENCES.findLast((level) => levels.includes(level)) ?? 'likely';

export const isCloseRival = (winner: Finding, rival: Finding): boolean =>
  rival.weight > winner.weight - MIN_WEIGHT_MARGIN && !isUnclassifiedError(rival);

/** `limit` is the most that the winner's rule may claim. */
export function assessConfidence(
  { context, output, faults }: JobOutcome,
  { candidates: [winner, ...others], eliminated }: Ranking,
  limit: Confidence,
): Confidence {
  if (!winner) return limit;
  const finding = winner.primaryFinding;
  if (!faults.some(({ fatal }) => fatal)) return limit === 'certain' ? 'likely' : 'possible';
  const isRival = ({ cause }: Finding): boolean => cause !== finding.cause && cause !== 'unknown';
  const rivals = others.map(({ primaryFinding }) => primaryFinding).filter(isRival);
  const hasCloseRival = rivals.some((rival) => isCloseRival(finding, rival));
  // Only a root cause outranks a fatal fault that may have come first.
  const hasEarlierRival =
    !hasMinTier(finding, 'root-cause') &&
    rivals.some(
      (rival) => rival.fatal && isExplanation(rival) && compareEvents(context, finding, rival) !== 'before',
    );
  const isOrderAssumed = eliminated.some(
    ({ candidate, reason }) =>
      isRival(candidate) &&
      candidate.weight > finding.weight &&
      reason !== 'explained' &&
      reason !== 'unchecked-record' &&
      (reason === 'later-step' || compareEvents(context, finding, candidate) !== 'before'),
  );
  // A script can continue after a failed command, and the job may not have needed it.
  const lastFault = faults.findLast(({ line }) => line.file === finding.line.file) ?? finding;
  const hasContinued =
    !faults.some(isFromParallelStep) &&
    finding.emitter !== 'scheduler' &&
    isLongOutput(output.countAfter(lastFault));
  return hasContinued || hasCloseRival || hasEarlierRival || isOrderAssumed
    ? minConfidence(limit, 'likely')
    : limit;
}
