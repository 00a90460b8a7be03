/** Runs of lines at fixed file offsets, from which the numeric series are read. */
import { canSeek } from '../../input/source.ts';
import { getFileIndex, toPosition, type Range, type Task } from '../plan.ts';
import type { Window } from '../windows.ts';
import type { Collector } from './collector.ts';
import { fileCollector } from './files.ts';

/** Less than the lookahead of `feedRange`, so a run is always in the buffer. */
const RUN_BYTES = 2048;
const MAX_RUNS_PER_JOB = 128;
/** A job up to this stored size is kept whole. */
const MAX_WHOLE_BYTES = 512 << 10;
const MIN_RUNS_PER_FILE = 4;

interface Run extends Window {
  /** The run starts at the first line of the interval that starts at this file offset. */
  intervalStart: number;
}

/** The job's runs are divided among its files by stored size. */
const getRunQuota = ({ source }: Range, { storedInJob }: Task): number =>
  Math.floor(
    (storedInJob > MAX_WHOLE_BYTES ? MAX_RUNS_PER_JOB : MAX_WHOLE_BYTES / RUN_BYTES) *
      (source.blob.size / storedInJob),
  );

export const sampleCollector: Collector<{ runs: Run[] }, { statistics: { samples: Window[] } }> = {
  start({ bytes }, task) {
    const runsByRange: Run[][] = [];
    let runs: Run[] = [];
    let quota = 0;
    let stride = Infinity;
    return {
      beginRange(range) {
        runsByRange.push((runs = []));
        quota = getRunQuota(range, task);
        const { size } = range.source.blob;
        if (quota < MIN_RUNS_PER_FILE) stride = Infinity;
        else if (!canSeek(range.source)) stride = RUN_BYTES;
        else if (size <= task.headBytes + task.tailBytes) stride = Infinity;
        else stride = task.storedInJob > MAX_WHOLE_BYTES ? Math.ceil(size / quota) : RUN_BYTES;
      },
      beginStep({ range, shift, filled }, step) {
        if (stride === Infinity) return;
        const offset = step.address + shift;
        // The decoded size of a compressed file is unknown, so its runs are thinned as it is read. It is one task.
        while (!canSeek(range.source) && offset >= stride * quota) {
          stride *= 2;
          runs.splice(0, runs.length, ...runs.filter(({ intervalStart }) => intervalStart % stride === 0));
        }
        const intervalStart = Math.floor(offset / stride) * stride;
        step.stop = Math.min(step.stop, intervalStart + stride - shift);
        if (runs.at(-1)?.intervalStart === intervalStart) return;
        // Adjacent runs must overlap, wherever their first lines start.
        const length = stride === RUN_BYTES ? 2 * RUN_BYTES : RUN_BYTES;
        runs.push({
          intervalStart,
          position: toPosition(range.file, offset),
          line: step.line,
          bytes: bytes.slice(step.address, Math.min(filled, step.address + length)),
        });
      },
      getPartial: () => ({ runs: runsByRange.flat() }),
    };
  },

  merge(partials, context) {
    const { toFileLine } = context.getOutput(fileCollector);
    const samples: Window[] = [];
    let previousInterval = -1;
    for (const [taskIndex, { runs }] of partials.entries()) {
      for (const { intervalStart, position, line, bytes } of runs) {
        const interval = toPosition(getFileIndex(position), intervalStart);
        // A task that starts inside an interval reports it again.
        if (interval !== previousInterval)
          samples.push({ position, line: toFileLine(taskIndex, position, line), bytes });
        previousInterval = interval;
      }
    }
    return { statistics: { samples } };
  },
};
