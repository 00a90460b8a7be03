/** Schedules the second pass, which replaces the sample of backtraces with those of the whole log. */
import type { Details } from '../model/diagnosis.ts';
import { MAX_FILE_BYTES } from '../input/source.ts';
import { getFileIndex } from '../scan/plan.ts';
import { findFloorIndex } from '../scan/windows.ts';
import { TraceAssembler } from '../summary/backtraces/assembler.ts';
import { createRange, JobText } from '../viewer/job-text.ts';
import type { Analysis } from './analysis.ts';
import type { WorkerPool } from './pool.ts';

/** A block has about 64 KB. The upper limit bounds how long the viewer waits for a worker. */
const MIN_TASK_BLOCKS = 64;
const MAX_TASK_BLOCKS = 4096;

export async function completeBacktraces(
  pool: WorkerPool,
  { logs, diagnosis, details }: Pick<Analysis, 'logs' | 'diagnosis' | 'details'>,
  { signal, taskBlocks }: { signal?: AbortSignal; taskBlocks?: number } = {},
): Promise<Details> {
  const { backtraceFilter: filter, ...otherDetails } = details;
  if (!filter) return details;
  const text = new JobText(pool, logs, diagnosis.files);
  const blockCount = text.blocksBefore.at(-1) ?? 0;
  const firstFile = getFileIndex(filter.start);
  let nextBlock =
    (text.blocksBefore[firstFile] ?? 0) +
    findFloorIndex(logs[firstFile]?.index.offsets ?? [], filter.start % MAX_FILE_BYTES);
  const evenShare = Math.ceil((blockCount - nextBlock) / pool.size);
  const blocksPerTask = taskBlocks ?? Math.max(MIN_TASK_BLOCKS, Math.min(MAX_TASK_BLOCKS, evenShare));
  const assembler = new TraceAssembler();
  // Each result is merged before its worker starts another task, so at most `pool.size` results exist.
  let merged = Promise.resolve();
  const scanRemainingBlocks = async (): Promise<void> => {
    while (nextBlock < blockCount) {
      const start = nextBlock;
      nextBlock = Math.min(blockCount, start + blocksPerTask);
      const lastFile = text.getFileIndex(nextBlock - 1);
      if (!text.canSeek(lastFile)) nextBlock = text.blocksBefore[lastFile + 1] ?? blockCount;
      const runs = text.groupIntoRuns(createRange(start, nextBlock));
      const partial = pool.run(({ api }) => api.analysis.scanBacktraces(runs, filter), signal);
      merged = Promise.all([partial, merged]).then(([result]) => assembler.addPartial(result));
      await merged;
    }
  };
  await Promise.all(Array.from({ length: pool.size }, scanRemainingBlocks));
  const backtraces = assembler.finish(diagnosis.files.map(({ name }) => name));
  return { ...otherDetails, backtraces, hasAllBacktraces: true };
}
