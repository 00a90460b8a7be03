import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';
import { hasMinTier } from '../../../rules/tiers.ts';
import { isBareKill, isExternalEnd, pickFirstOfEachRule } from '../../finding-kinds.ts';
import { compareEvents } from '../../timeline/order.ts';

/** After a time limit or a cancellation, the dying processes imitate all faults but root causes. */
export function demoteTeardown({ context, output }: JobOutcome, candidates: Finding[]): Judgment[] {
  const ends = pickFirstOfEachRule(candidates.filter(isExternalEnd));
  const isTeardown = (end: Finding, finding: Finding): boolean => {
    // A program that cannot start after the job's end is the script's next command.
    const isIndependent = finding.tier === 'root-cause' && !finding.cause?.startsWith('env.');
    if (end.cause === finding.cause || isIndependent) return false;
    const order = compareEvents(context, end, finding);
    // The launcher's report of the kill can reach the file before the scheduler's line.
    if (end.emitter === 'scheduler' && isBareKill(finding))
      return (
        order !== 'after' ||
        (finding.emitter === 'launcher' &&
          end.line.file === finding.line.file &&
          output.countAfter(finding, end).lines === 0)
      );
    // A launcher also reports a cancellation when it cleans up after a fault, and an undated record may head the log.
    return order === 'before' && (hasMinTier(end, 'crash') || end.values.ended !== undefined);
  };
  const effects = candidates.filter((finding) => ends.some((end) => isTeardown(end, finding)));
  return judgeAll(effects, 'consequence', 'teardown');
}
