/** One reply, in Markdown, for all jobs with the same first error. */
import type { JobResult } from '../batch/job-result.ts';
import { formatInlineCode, toMarkdown } from '../report/markdown.ts';
import { renderReport } from '../report/render.ts';
import { formatCountWithNoun } from '../report/text.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import { redactPayload } from './payload.ts';

const MAX_LISTED_JOBS = 100;
/** Only such ids are listed, since the list is not redacted. */
const NUMERIC_ID = /^\d+(?:_\d+)?$/;

export function formatGroupReply(
  results: [JobResult, ...JobResult[]],
  registry: RuleRegistry,
  hideNodes: boolean,
): string {
  const { diagnosis } = redactPayload({ diagnosis: results[0].diagnosis }, { hideNodes }).data;
  const report = toMarkdown(renderReport(diagnosis, registry));
  if (results.length === 1) return report;
  const ids = results
    .map(({ id, diagnosis: { facts } }) => id ?? facts.jobId ?? '')
    .filter((id) => NUMERIC_ID.test(id))
    .slice(0, MAX_LISTED_JOBS);
  const remainder = ids.length < results.length ? ` and ${results.length - ids.length} more` : '';
  const list = ids.length > 0 ? `: ${formatInlineCode(ids.join(', '))}${remainder}` : '';
  return `${formatCountWithNoun(results.length, 'job')} failed with the same first error${list}. This is the report on the first of them.\n\n${report}`;
}
