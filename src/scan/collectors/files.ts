/** The line count, size, line index and read error of each file. */
import { CR, LF, type LineIndex } from '../line-index.ts';
import { getFileIndex } from '../plan.ts';
import type { Collector } from './collector.ts';

export const INDEX_INTERVAL_BYTES = 1 << 16;

export interface FileStats {
  lines: number;
  bytes: number;
  index: LineIndex;
  /** Whether the last line has no terminator. */
  isUnterminated?: boolean;
  /** See `Source.wrapper`. */
  wrapper?: string;
  /** Why reading stopped early, and at which offset. */
  fault?: { reason: string; offset: number };
}

/** The result for one range of a task. Line numbers count from 0 within the task. */
interface RangeResult {
  file: number;
  terminator: number;
  wrapper?: string;
  firstLine: number;
  lineCount: number;
  /** The decoded size of the file. Only its last range has it. */
  size?: number;
  /** Whether the file's last line has no terminator. */
  isUnterminated?: boolean;
  /** Whether the range's first line contains a CR. */
  hasCr?: boolean;
  fault?: FileStats['fault'];
  /** Pairs of an offset and its line number. */
  index: number[];
}

interface FilesOutput {
  statistics: { files: FileStats[] };
  /** Converts the `line` at `position` from a number within a task to a number within its file. Both count from 0. */
  toFileLine: (taskIndex: number, position: number, line: number) => number;
}

function createLineIndex(pairs: number[], terminator: number): LineIndex {
  const readColumn = (column: number): Float64Array =>
    new Float64Array(pairs.length / 2).map((_, entry) => pairs[2 * entry + column] ?? 0);
  return { offsets: readColumn(0), lines: readColumn(1), terminator };
}

export const fileCollector: Collector<{ ranges: RangeResult[] }, FilesOutput> = {
  start({ bytes }) {
    const ranges: RangeResult[] = [];
    let current: RangeResult;
    return {
      beginRange({ file, terminator, source }, firstLine) {
        current = { file, terminator, wrapper: source.wrapper, firstLine, lineCount: 0, index: [] };
        ranges.push(current);
      },
      beginStep({ shift }, step) {
        const offset = step.address + shift;
        const intervalStart = Math.floor(offset / INDEX_INTERVAL_BYTES) * INDEX_INTERVAL_BYTES;
        if ((current.index.at(-2) ?? -Infinity) < intervalStart) current.index.push(offset, step.line);
        step.stop = Math.min(step.stop, intervalStart + INDEX_INTERVAL_BYTES - shift);
      },
      endChunk({ range, shift, filled, from, ended, fault }, { lineCount, next }) {
        current.lineCount += lineCount;
        if (current.lineCount <= 1) current.hasCr ||= bytes.subarray(from, filled).includes(CR);
        if (fault) current.fault = { reason: fault, offset: filled + shift };
        if (ended && range.end === Infinity) {
          current.size = fault && next === from && current.index.length === 0 ? range.start : filled + shift;
          current.isUnterminated = bytes[filled - 1] !== range.terminator;
        }
      },
      getPartial: () => ({ ranges }),
    };
  },

  merge(partials, { fileCount }) {
    const totals = Array.from(
      { length: fileCount },
      (): Omit<FileStats, 'index'> & { terminator: number; index: number[] } => ({
        lines: 0,
        bytes: 0,
        terminator: LF,
        index: [],
      }),
    );
    const lineShiftsByTask = partials.map(({ ranges }) => {
      const lineShifts = new Map<number, number>();
      for (const {
        file,
        terminator,
        wrapper,
        firstLine,
        lineCount,
        size,
        isUnterminated,
        fault,
        index,
      } of ranges) {
        const total = totals[file];
        if (!total) continue;
        const lineShift = total.lines - firstLine;
        lineShifts.set(file, lineShift);
        index.forEach((value, element) => total.index.push(element % 2 ? value + lineShift + 1 : value));
        total.terminator = terminator;
        total.wrapper = wrapper;
        total.lines += lineCount;
        total.bytes = size ?? total.bytes;
        total.isUnterminated ??= isUnterminated;
        total.fault ??= fault;
      }
      return lineShifts;
    });
    const files = totals.map(({ index, terminator, ...file }) => ({
      ...file,
      index: createLineIndex(index, terminator),
    }));
    return {
      statistics: { files },
      toFileLine: (taskIndex, position, line) =>
        line + (lineShiftsByTask[taskIndex]?.get(getFileIndex(position)) ?? 0),
    };
  },
};
