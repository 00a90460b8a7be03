/** Splits a job into tasks for the workers. */
import { PIECE } from '../../workers/kernel/layout.ts';
import { canSeek, MAX_FILE_BYTES, type Source } from '../input/source.ts';
import { LF } from './line-index.ts';

/** The lines of one file that start in [`start`, `end`). */
export interface Range {
  file: number;
  source: Source;
  terminator: number;
  start: number;
  /** Infinity in a file's last range. */
  end: number;
  /** Stored bytes in the files before this one. */
  storedBefore: number;
}

export interface Task {
  /** Adjacent, in the job's order. */
  ranges: Range[];
  storedBytes: number;
  storedInJob: number;
  /** The number of bytes at the start and at the end of each file that the rules always read. */
  headBytes: number;
  tailBytes: number;
}

const MAX_TAIL_BYTES = 32 * PIECE;
const TOTAL_TAIL_BYTES = 2 << 20;
const MIN_TAIL_BYTES = 256;
const FIRST_TASK_BYTES = 1 << 20;
const MIN_TASK_BYTES = 12 << 20;
const LARGE_TASK_BYTES = 512 << 20;
const ROUND_FRACTION = 0.85;
const TARGET_TASK_COUNT = 10;
/** Opening a file takes about as long as scanning this much. */
const FILE_COST_BYTES = 1 << 16;

/** Packs `file` and `offset` into a job position, which sorts by file and then by offset. */
export const toPosition = (file: number, offset: number): number => file * MAX_FILE_BYTES + offset;
export const getFileIndex = (position: number): number => Math.floor(position / MAX_FILE_BYTES);

export interface PlanOptions {
  workers: number;
  /** The line terminator by file index. The default is LF. */
  terminators?: Map<number, number>;
  /** Fixes the size of all tasks. */
  taskBytes?: number;
}

/**
 * The first task is the end of the job, which gives a provisional diagnosis. Each later round divides most of
 * the remaining bytes evenly among `workers`, so that they finish together and few task results need merging.
 */
export function planTasks(sources: Source[], { workers, terminators, taskBytes }: PlanOptions): Task[] {
  const storedInJob = sources.reduce((sum, { blob }) => sum + blob.size, 0);
  const tailBytes = Math.min(
    MAX_TAIL_BYTES,
    Math.max(MIN_TAIL_BYTES, Math.floor(TOTAL_TAIL_BYTES / sources.length)),
  );
  const headBytes = tailBytes > 4 * MIN_TAIL_BYTES ? tailBytes >> 1 : 0;
  const tasks: Task[] = [];
  const total = storedInJob + sources.length * FILE_COST_BYTES;
  let remainingBytes = total;
  let capacityBytes = 0;
  let size = 0;
  const getNextTaskSize = (): number => {
    if (total <= MIN_TASK_BYTES) return total;
    if (tasks.length === 0) return FIRST_TASK_BYTES;
    if ((tasks.length - 1) % workers !== 0) return size;
    const maxBytes = Math.max(LARGE_TASK_BYTES, total / TARGET_TASK_COUNT);
    const bytesPerWorker =
      (remainingBytes > 2 * workers * MIN_TASK_BYTES ? ROUND_FRACTION * remainingBytes : remainingBytes) /
      workers;
    return (size = Math.min(maxBytes, Math.max(MIN_TASK_BYTES, bytesPerWorker)));
  };

  let storedBefore = storedInJob;
  for (const [file, source] of [...sources.entries()].reverse()) {
    storedBefore -= source.blob.size;
    let end = Infinity;
    do {
      if (capacityBytes <= 0) {
        capacityBytes = taskBytes ?? getNextTaskSize();
        tasks.push({ ranges: [], storedBytes: 0, storedInJob, headBytes, tailBytes });
      }
      const storedEnd = Math.min(end, source.blob.size);
      const start = canSeek(source)
        ? Math.max(0, Math.floor((storedEnd - capacityBytes) / PIECE) * PIECE)
        : 0;
      const task = tasks[tasks.length - 1] as Task;
      task.ranges.push({ file, source, terminator: terminators?.get(file) ?? LF, start, end, storedBefore });
      task.storedBytes += storedEnd - start;
      const cost = storedEnd - start + (start === 0 ? FILE_COST_BYTES : 0);
      capacityBytes -= cost;
      remainingBytes -= cost;
      end = start;
    } while (end > 0);
  }
  for (const { ranges } of tasks) ranges.reverse();
  return tasks;
}
