/** Divides the job into slices of equal stored size, and records the position and timestamp at which each starts. */
import { canSeek } from '../../input/source.ts';
import { toPosition } from '../plan.ts';
import type { Chunk, Collector } from './collector.ts';
import { fileCollector } from './files.ts';

export const SLICE_COUNT = 128;
/** Assumed for a compressed file until its end gives the actual ratio. */
const TYPICAL_COMPRESSION_RATIO = 10;
/** A slice shorter than a line would stay empty. */
const MIN_SLICE_BYTES = 256;
const MAX_TIMESTAMP_BYTES = 120;

export interface SliceStart {
  slice: number;
  position: number;
  /** From 0: within its task in a partial result, within its file after the merge. */
  line: number;
  time?: string;
}

const decoder = new TextDecoder();

/** Estimates the stored bytes per decoded byte. */
function estimateStoredRatio({ range, stored, filled, shift, ended }: Chunk): number {
  if (canSeek(range.source)) return 1;
  return Math.min(stored / (filled + shift), ended ? Infinity : 1 / TYPICAL_COMPRESSION_RATIO);
}

export const sliceCollector: Collector<{ starts: SliceStart[] }, { statistics: { slices: SliceStart[] } }> = {
  start(kernel, { storedInJob }) {
    const starts: SliceStart[] = [];
    return {
      beginStep(chunk, step) {
        const { range, shift, filled } = chunk;
        const { address, line } = step;
        const offset = address + shift;
        const storedRatio = estimateStoredRatio(chunk);
        const sliceBytes = Math.max(storedInJob / SLICE_COUNT, MIN_SLICE_BYTES * storedRatio);
        const previousSlice = starts.at(-1)?.slice ?? -1;
        const sliceAtOffset = Math.floor((range.storedBefore + offset * storedRatio) / sliceBytes);
        const slice = Math.min(SLICE_COUNT - 1, Math.max(previousSlice, sliceAtOffset));
        if (slice > previousSlice) {
          const lineStart = kernel.bytes.subarray(address, Math.min(filled, address + MAX_TIMESTAMP_BYTES));
          const { time } = kernel.readPrefix(decoder.decode(lineStart));
          starts.push({ slice, position: toPosition(range.file, offset), line, time });
        }
        const sliceEnd =
          slice === SLICE_COUNT - 1
            ? Infinity
            : ((slice + 1) * sliceBytes - range.storedBefore) / storedRatio;
        step.slice = slice;
        step.stop = Math.min(step.stop, Math.max(address + 1, Math.ceil(sliceEnd) - shift));
      },
      getPartial: () => ({ starts }),
    };
  },

  merge(partials, context) {
    const { toFileLine } = context.getOutput(fileCollector);
    const slices: SliceStart[] = [];
    for (const [taskIndex, { starts }] of partials.entries()) {
      for (const start of starts)
        if (start.slice > (slices.at(-1)?.slice ?? -1))
          slices.push({ ...start, line: toFileLine(taskIndex, start.position, start.line) });
    }
    return { statistics: { slices } };
  },
};
