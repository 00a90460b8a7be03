import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';
import { hasMinTier } from '../../../rules/tiers.ts';

/** A script continues after a failed step, and its next command then fails on the missing result. */
export function demoteLaterCommands({ steps }: JobOutcome, candidates: Finding[]): Judgment[] {
  const followUps = new Set(steps.flatMap(({ isFollowUp, findings }) => (isFollowUp ? findings : [])));
  // A process that stops on a missing file does not crash, so a crash in another file is that of an earlier step.
  const crash = candidates.find(
    (finding) => finding.rule.ending && finding.cause === 'app.crash' && hasMinTier(finding, 'crash'),
  );
  const isAfterCrash = (finding: Finding): boolean =>
    crash !== undefined && crash.line.file !== finding.line.file && finding.emitter === 'runtime';
  for (const { kind, findings } of steps) {
    const missesInput = findings.some(
      (finding) => finding.rule.marks === 'missing-input' && isAfterCrash(finding),
    );
    if (kind === 'command' && missesInput) for (const finding of findings) followUps.add(finding);
  }
  return judgeAll(
    candidates.filter((finding) => followUps.has(finding)),
    'consequence',
    'later-command',
  );
}
