import { compareByName } from '../../input/names.ts';
import type { Job } from '../../input/source.ts';
import { SKIP_REASONS, SKIPPED_ROLES } from './file-roles.ts';
import { inspectFiles } from './inspect-files.ts';

/** Skips the files that `groupJobs` would never put into a job, but keeps the others together. */
export async function skipNonLogs(job: Job): Promise<Job> {
  const files = await inspectFiles(job.sources, job.skipped);
  const nonLogs = files.filter(({ role }) => SKIPPED_ROLES.some((skippedRole) => skippedRole === role));
  // Without any output, the analysis explains what the files are.
  if (nonLogs.length === files.length) return job;
  const skipped = nonLogs.map(({ source, role }) => ({ name: source.name, reason: SKIP_REASONS[role] }));
  const skippedNames = new Set(skipped.map(({ name }) => name));
  return {
    ...job,
    sources: job.sources.filter(({ name }) => !skippedNames.has(name)),
    skipped: [...job.skipped, ...skipped].sort(compareByName),
  };
}
