import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';
import { hasMinTier } from '../../../rules/tiers.ts';
import { needsReason } from '../../finding-kinds.ts';
import { compareEvents } from '../../timeline/order.ts';

/** A process that has called MPI_Abort can still crash in the library's clean-up. */
export function demoteCrashAfterAbort({ context, subjects }: JobOutcome, candidates: Finding[]): Judgment[] {
  const aborts = candidates.filter(
    (finding) => needsReason(finding) && finding.cause === 'app.error' && !finding.rule.ending,
  );
  const crashes = candidates.filter(
    (finding) => finding.rule.ending && finding.cause === 'app.crash' && hasMinTier(finding, 'crash'),
  );
  const [[abort], [crash]] = [aborts, crashes];
  if (!abort || !crash || compareEvents(context, abort, crash) !== 'before') return [];
  const getRanks = (finding: Finding): number[] => subjects.getSubject(finding).ranks;
  const abortedRanks = new Set(aborts.flatMap(getRanks));
  const crashedRanks = crashes.flatMap(getRanks);
  const haveAborted = crashedRanks.length > 0 && crashedRanks.every((rank) => abortedRanks.has(rank));
  return judgeAll(haveAborted ? crashes : [], 'consequence', 'after-abort');
}
