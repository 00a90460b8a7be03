/** Reads further samples after the scan, where the analysis needs the lines between those that it has. */
import { readContent } from '../input/read.ts';
import { canSeek, MAX_FILE_BYTES, type Source } from '../input/source.ts';
import { groupBy } from '../model/collections.ts';
import { INDEX_INTERVAL_BYTES } from './collectors/files.ts';
import { getFileIndex, toPosition } from './plan.ts';
import type { FileStats, ScanResult } from './scan-result.ts';
import { findFloorIndex, type Window } from './windows.ts';

/** Job positions within one file. */
export type PositionRange = [start: number, end: number];

const MAX_WHOLE_RANGE_BYTES = 256 << 10;
/** A longer range is sampled with this many runs, which narrows it by that factor. */
const RUNS_PER_RANGE = 32;
const RUN_BYTES = 4096;

/** Returns the first entry of the index interval before `offset`. Other entries depend on the task sizes. */
function findEntry({ offsets }: FileStats['index'], offset: number): number {
  const entryOffset = offsets[findFloorIndex(offsets, offset)] ?? 0;
  const intervalStart = entryOffset - (entryOffset % INDEX_INTERVAL_BYTES);
  return intervalStart === 0 ? 0 : findFloorIndex(offsets, intervalStart - 1) + 1;
}

/** Allocates the samples of a range. Each starts at an entry of the line index, which gives its line number. */
function planSamples({ index, bytes }: FileStats, [start, end]: PositionRange): Window[] {
  const from = start % MAX_FILE_BYTES;
  const to = Math.min(bytes, from + end - start);
  const runCount = to - from > MAX_WHOLE_RANGE_BYTES ? RUNS_PER_RANGE : 1;
  const entries = Array.from({ length: runCount }, (_, run) =>
    findEntry(index, from + ((to - from) * run) / runCount),
  );
  return Array.from(new Set(entries), (entry) => {
    const offset = index.offsets[entry] ?? 0;
    return {
      position: toPosition(getFileIndex(start), offset),
      line: (index.lines[entry] ?? 1) - 1,
      bytes: new Uint8Array((runCount > 1 ? Math.min(to, offset + RUN_BYTES) : to) - offset),
    };
  });
}

/** Fills `samples` in one pass over `source`. */
async function fillSamples(source: Source, samples: Window[]): Promise<void> {
  const getOffset = ({ position }: Window): number => position % MAX_FILE_BYTES;
  let offset = Math.min(...samples.map(getOffset));
  const end = Math.max(...samples.map((sample) => getOffset(sample) + sample.bytes.length));
  for await (const part of readContent(source, offset, end)) {
    for (const sample of samples) {
      const shift = getOffset(sample) - offset;
      if (shift < part.length && shift + sample.bytes.length > 0)
        sample.bytes.set(part.subarray(Math.max(0, shift), shift + sample.bytes.length), Math.max(0, -shift));
    }
    offset += part.length;
  }
}

export async function readSamples(
  sources: Source[],
  { files }: ScanResult,
  ranges: PositionRange[],
): Promise<Window[]> {
  const samplesByFile = Array.from(
    groupBy(ranges, ([start]) => getFileIndex(start)),
    async ([file, fileRanges]) => {
      const [source, stats] = [sources[file], files[file]];
      if (!source || !stats) return [];
      const samples = fileRanges.flatMap((range) => planSamples(stats, range));
      const passes = canSeek(source) ? samples.map((sample) => [sample]) : [samples];
      await Promise.all(passes.map((pass) => fillSamples(source, pass)));
      return samples;
    },
  );
  return (await Promise.all(samplesByFile)).flat();
}
