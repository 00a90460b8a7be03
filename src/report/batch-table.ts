/** The rows and the title of the batch table. */
import { getErrorSignature } from '../batch/error-signature.ts';
import { getJobFigures, type JobFigures } from '../batch/job-figures.ts';
import type { JobResult } from '../batch/job-result.ts';
import { listAncestors } from '../input/names.ts';
import { foldHosts } from '../parse/host-list.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import type { Cause, Confidence, Outcome } from '../model/vocabulary.ts';
import { renderReport } from './render.ts';
import { formatCountWithNoun } from './text.ts';

export interface JobRow extends JobFigures {
  result: JobResult;
  outcome: Outcome;
  cause: Cause;
  label: string;
  confidence: Confidence;
  title: string;
  hosts: string;
  /** Equal for jobs with the same first error. */
  errorSignature?: string;
}

export function createJobRow(result: JobResult, registry: RuleRegistry): JobRow {
  const verdictOnly = { ...result.diagnosis, alternatives: [], chain: [] };
  const { outcome, cause, confidence, title, hosts } = renderReport(verdictOnly, registry).verdict;
  return {
    ...getJobFigures(result),
    result,
    outcome,
    cause,
    label: registry.causes[cause].label,
    confidence,
    title,
    hosts: foldHosts(hosts),
    errorSignature: getErrorSignature(result.diagnosis.verdict),
  };
}

/** The deepest directory or archive that holds all of `names`, or "". */
export function findCommonDirectory(names: string[]): string {
  return (
    listAncestors(names[0] ?? '').find((path) => names.every((name) => name.startsWith(`${path}/`))) ?? ''
  );
}

/** Names a table for its directory, else for its job ids, else for its first job. */
export function formatTableTitle(jobs: { name: string; id?: string }[]): string {
  const count = formatCountWithNoun(jobs.length, 'job');
  const directory = findCommonDirectory(jobs.map(({ name }) => name));
  if (directory) return `${directory}: ${count}`;
  const ids = jobs.map(({ id }) => Number.parseInt(id ?? '')).sort((a, b) => a - b);
  if (ids.some(Number.isNaN))
    return `${jobs[0]?.name} and ${formatCountWithNoun(jobs.length - 1, 'more job')}`;
  return ids[0] === ids.at(-1) ? `Array ${ids[0]}: ${count}` : `${count}, ids ${ids[0]} to ${ids.at(-1)}`;
}

/** The wall-clock time, without a conversion to the reader's zone. */
export const formatDate = (time: number): string =>
  new Date(time).toJSON()?.slice(0, 16).replace('T', ' ') ?? '';
