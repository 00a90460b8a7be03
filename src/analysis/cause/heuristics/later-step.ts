import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';
import { isBareKill, isExplanation, isOrigin, needsReason } from '../../finding-kinds.ts';

/** The verdict is about the first step that failed, provided that the log tells how it failed. */
export function demoteLaterSteps({ steps }: JobOutcome, candidates: Finding[]): Judgment[] {
  const remaining = new Set(candidates);
  const isTelling = (finding: Finding): boolean =>
    remaining.has(finding) &&
    (isExplanation(finding) || isBareKill(finding) || (needsReason(finding) && finding.tier === 'wrapper'));
  const firstRulesByFile = new Map<number, Map<unknown, Finding>>();
  const later = steps.flatMap(({ findings, representatives }) => {
    const file = findings[0]?.line.file ?? 0;
    const firstRules = firstRulesByFile.get(file);
    if (!firstRules && findings.some(isTelling)) firstRulesByFile.set(file, representatives);
    // The same fault in a later step counts for the attribution.
    return firstRules
      ? findings.filter((finding) => isOrigin(finding) && !firstRules.has(finding.effectiveRule))
      : [];
  });
  return judgeAll(
    later.filter((finding) => remaining.has(finding)),
    'consequence',
    'later-step',
  );
}
