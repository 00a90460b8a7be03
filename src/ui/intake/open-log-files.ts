import type { JobGrouping } from '../../batch/grouping/group-jobs.ts';
import { skipNonLogs } from '../../batch/grouping/skip-non-logs.ts';
import { groupClassifiedLogs, openClassifiedLogs } from '../../engine/open-logs.ts';
import { engine } from '../../hosts/browser/engine.ts';
import type { InputFile, Job } from '../../input/source.ts';
import { classifyInput, type ClassifiedInput } from '../../share/shared-input.ts';
import { prefetchFiles } from './prefetch-files.ts';

export const groupLogFiles = async (input: ClassifiedInput, signal: AbortSignal): Promise<JobGrouping> =>
  groupClassifiedLogs(engine, { ...input, logFiles: await prefetchFiles(input.logFiles, signal) }, signal);

export const openClassifiedInput = async (input: ClassifiedInput, signal?: AbortSignal): Promise<Job> =>
  openClassifiedLogs(engine, { ...input, logFiles: await prefetchFiles(input.logFiles, signal) }, signal);

export const openLogFiles = async (inputFiles: InputFile[], signal?: AbortSignal): Promise<Job> =>
  openClassifiedInput(await classifyInput(inputFiles), signal);

/** Opens inputs that are known to be one job. */
export const openJobInputs = async (inputFiles: InputFile[], signal?: AbortSignal): Promise<Job> =>
  skipNonLogs(await openLogFiles(inputFiles, signal));
