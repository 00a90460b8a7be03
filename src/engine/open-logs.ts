import type { JobGrouping } from '../batch/grouping/group-jobs.ts';
import { InputError, type InputFile, type Job, type StoredFile } from '../input/source.ts';
import { SHARED_FILE_REASON, type ClassifiedInput } from '../share/shared-input.ts';
import type { Engine } from './engine.ts';

type LogInput = Pick<ClassifiedInput, 'sharedFiles'> & { logFiles: StoredFile[] };

const addSkippedFiles = <T extends Pick<Job, 'skipped'>>(target: T, sharedFiles: InputFile[]): T => ({
  ...target,
  skipped: [...target.skipped, ...sharedFiles.map(({ name }) => ({ name, reason: SHARED_FILE_REASON }))],
});

/** Groups the logs of a classified input into jobs, and lists its links and reports as skipped. */
export async function groupClassifiedLogs(
  engine: Engine,
  { logFiles, sharedFiles }: LogInput,
  signal?: AbortSignal,
): Promise<JobGrouping> {
  const grouping = await engine.groupJobs(logFiles, signal);
  return grouping.jobs.length === 1
    ? { ...grouping, jobs: grouping.jobs.map((job) => addSkippedFiles(job, sharedFiles)) }
    : { ...grouping, unassigned: addSkippedFiles(grouping.unassigned, sharedFiles) };
}

/** Opens the logs of a classified input as a job, and lists its links and reports as skipped. */
export async function openClassifiedLogs(
  engine: Engine,
  { logFiles, sharedFiles }: LogInput,
  signal?: AbortSignal,
): Promise<Job> {
  if (sharedFiles[0] && logFiles.length === 0)
    throw new InputError(`${sharedFiles[0].name} cannot be used here. ${SHARED_FILE_REASON}`);
  return addSkippedFiles(await engine.openJob(logFiles, signal), sharedFiles);
}
