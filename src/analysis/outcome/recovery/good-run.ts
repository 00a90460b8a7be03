import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { isOrigin } from '../../finding-kinds.ts';

/** A message that a good run printed too did not stop that run. */
export function noteGoodRunMessages({ context, baseline }: JobModel, findings: Finding[]): Judgment[] {
  if (baseline.size === 0) return [];
  const shared = findings.filter(
    (finding) =>
      isOrigin(finding) && !finding.rule.ending && baseline.has(context.getTemplateId(finding.line)),
  );
  return judgeAll(shared, 'note', 'in-good-run');
}
