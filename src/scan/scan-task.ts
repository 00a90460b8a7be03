/** Runs the kernel over one task and calls the hooks of the collectors. */
import { prefetchSources } from '../input/prefetch.ts';
import type { Chunk, ChunkOutcome, ScanStep, TaskCollector } from './collectors/collector.ts';
import { COLLECTORS } from './collectors/registry.ts';
import { feedRange, type BufferState } from './feed.ts';
import type { Kernel } from './kernel.ts';
import { toPosition, type Task } from './plan.ts';
import type { TaskResult } from './task-result.ts';

/** `scannedBytes` counts stored bytes. `getResult` returns the result so far, valid until the listener returns. */
export type TaskProgressListener = (scannedBytes: number, getResult: () => TaskResult) => void;

/** Scans in steps that end where the collectors request, so the kernel tracks neither line index nor slice bounds. */
function scanChunk({ exports }: Kernel, chunk: Chunk, collectors: TaskCollector<object>[]): ChunkOutcome {
  const { range, origin, firstLine, from, to } = chunk;
  exports.beginChunk(range.terminator, range.source.rank ?? -1, origin);
  let address = from;
  while (address < to) {
    const step: ScanStep = { address, line: firstLine + exports.chunkLineCount.value, stop: to, slice: 0 };
    for (const collector of collectors) collector.beginStep?.(chunk, step);
    address = exports.scanLines(address, step.stop, step.slice);
  }
  const outcome = { lineCount: exports.chunkLineCount.value, next: address };
  for (const collector of collectors) collector.endChunk?.(chunk, outcome);
  return outcome;
}

/** A kernel can run only one task at a time. */
export async function scanTask(
  kernel: Kernel,
  task: Task,
  onProgress?: TaskProgressListener,
): Promise<TaskResult> {
  const entries = Object.entries(COLLECTORS).map(
    ([name, collector]) => [name, collector.start(kernel, task)] as const,
  );
  const collectors: TaskCollector<object>[] = entries.map(([, collector]) => collector);
  const getResult = (): TaskResult => ({
    position: toPosition(task.ranges[0]?.file ?? 0, task.ranges[0]?.start ?? 0),
    partials: Object.fromEntries(
      entries.map(([name, collector]) => [name, collector.getPartial()]),
    ) as TaskResult['partials'],
  });

  let lineCount = 0;
  let scannedBytes = 0;
  for await (const range of prefetchSources(task.ranges)) {
    const rangeBytes = Math.min(range.end, range.source.blob.size) - range.start;
    const scanBuffer = ({ shift, filled, from, to, stored, ended, fault }: BufferState): number => {
      const origin = toPosition(range.file, shift);
      const chunk = { shift, filled, from, to, stored, ended, fault, range, origin, firstLine: lineCount };
      const outcome = scanChunk(kernel, chunk, collectors);
      lineCount += outcome.lineCount;
      onProgress?.(scannedBytes + Math.min(stored, rangeBytes), getResult);
      return outcome.next;
    };
    kernel.setWrapper(range.source.wrapper);
    for (const collector of collectors) collector.beginRange?.(range, lineCount);
    await feedRange(kernel, range, scanBuffer, {
      lookbehindBytes: range.end === Infinity ? task.tailBytes : 0,
      minReadBytes: range.start === 0 ? task.headBytes : 0,
    });
    scannedBytes += rangeBytes;
  }
  return getResult();
}
