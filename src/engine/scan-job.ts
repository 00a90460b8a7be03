/** Scan steps shared by the pooled path (`Engine`) and the in-worker paths (batches, rule examples). */
import { openJob } from '../input/open-job.ts';
import type { StoredFile, Job } from '../input/source.ts';
import type { Lexer } from '../scan/lexer.ts';
import type { Task } from '../scan/plan.ts';
import type { Scanner } from '../scan/scanner.ts';
import { findCrTerminatedFiles, type TaskResult } from '../scan/task-result.ts';
import { learnWrapper } from '../scan/wrappers/learn.ts';
import type { JobMetadata } from './diagnose.ts';

/** Line terminator byte by file index, for the files that do not use LF. */
export type Terminators = Map<number, number>;

export const openJobWithWrappers = (lexer: Lexer, inputFiles: StoredFile[]): Promise<Job> =>
  openJob(inputFiles, undefined, (sample) => learnWrapper(lexer, sample));

export function createJobMetadata({ sources, skipped, unread }: Job, baseline?: number[]): JobMetadata {
  const files = sources.map(({ name, rank }) => ({ name, ...(rank !== undefined && { rank }) }));
  return { skipped, unread, files, baseline };
}

/** Only a complete pass shows that a file has no LF, so `scanPass` runs again if any file is CR-terminated. */
export async function scanWithCrDetection(
  scanPass: (terminators?: Terminators) => Promise<TaskResult[]>,
): Promise<TaskResult[]> {
  const taskResults = await scanPass();
  const terminators = findCrTerminatedFiles(taskResults);
  return terminators.size > 0 ? scanPass(terminators) : taskResults;
}

/** Runs `tasks` in the current thread, in sequence because a scanner holds the state of one task. */
export async function scanSequentially(scanner: Scanner, tasks: Task[]): Promise<TaskResult[]> {
  const taskResults: TaskResult[] = [];
  for (const task of tasks) taskResults.push(await scanner.scanTask(task));
  return taskResults;
}
