import { judgeAll, type Judgment } from '../../heuristic.ts';
import { isUnclassifiedError, type Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';
import { needsReason } from '../../finding-kinds.ts';

/** An unclassified error that follows the first sign of failure may be a victim's, unless an abort lacks a reason. */
export function demoteLateErrors({ faults }: JobOutcome, candidates: Finding[]): Judgment[] {
  const firstDeaths = new Map(
    faults
      .filter(({ fatal }) => fatal)
      .reverse()
      .map((death) => [death.line.file, death]),
  );
  const late = candidates.filter((finding) => {
    const death = firstDeaths.get(finding.line.file);
    const mayBeReason = death && needsReason(death) && death.cause === 'app.error';
    return isUnclassifiedError(finding) && death && death.order < finding.order && !mayBeReason;
  });
  return judgeAll(late, 'consequence', 'after-failure');
}
