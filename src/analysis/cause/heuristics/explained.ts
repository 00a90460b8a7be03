import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobOutcome } from '../../outcome/outcome.ts';

/** A rule can name the rules and causes whose findings follow from its own. */
export function demoteExplained({ faults }: JobOutcome, candidates: Finding[]): Judgment[] {
  const knockOns = faults.filter(({ rule }) => rule.role === 'knock-on');
  const names = new Set([...candidates, ...knockOns].flatMap(({ rule }) => rule.explains ?? []));
  const explained = candidates.filter(
    ({ rule, effectiveRule, cause = 'none' }) =>
      names.has(rule.id) ||
      names.has(effectiveRule.id) ||
      (names.has(cause) && !rule.explains?.includes(cause)),
  );
  return judgeAll(explained, 'consequence', 'explained');
}
