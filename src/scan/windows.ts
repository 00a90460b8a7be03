/** Windows are the byte ranges of a log that the scan retains for the rules. */
import { LAST_LINE_BYTES } from '../../workers/kernel/layout.ts';

export interface ByteRange {
  position: number;
  bytes: Uint8Array;
}

export interface Window extends ByteRange {
  /** The line that `position` falls in, from 0 within its file. */
  line: number;
}

/**
 * A line whose context is retained. `line` counts from 0: within its task in a task result, within its file
 * after the merge.
 */
export interface Anchor {
  start: number;
  end: number;
  line: number;
  contextSize: ContextSize;
}

export type ContextSize = [before: number, after: number];
/** For the first WIDE_CONTEXT_QUOTA templates that contain a literal: enough for a whole banner or backtrace. */
export const WIDE_CONTEXT: ContextSize = [2048, 3072];
export const NARROW_CONTEXT: ContextSize = [384, LAST_LINE_BYTES - 384];
export const WIDE_CONTEXT_QUOTA = 2;

export function countByte(bytes: Uint8Array, byte: number): number {
  let count = 0;
  for (let index = bytes.indexOf(byte); index >= 0; index = bytes.indexOf(byte, index + 1)) count++;
  return count;
}

/**
 * Merges adjacent or overlapping ranges; a merged range takes its other properties from its first part. Sorts
 * `ranges` in place. The merged bytes share one new buffer, in order.
 */
export function mergeByteRanges<Part extends ByteRange>(ranges: Part[]): Part[] {
  const runs: { first: Part; end: number; parts: Part[] }[] = [];
  for (const range of ranges.sort((a, b) => a.position - b.position)) {
    const run = runs.at(-1);
    const end = range.position + range.bytes.length;
    if (!run || range.position > run.end) runs.push({ first: range, end, parts: [range] });
    else if (end > run.end) {
      run.end = end;
      run.parts.push(range);
    }
  }
  const buffer = new Uint8Array(runs.reduce((sum, { first, end }) => sum + end - first.position, 0));
  let usedBytes = 0;
  return runs.map(({ first, end, parts }) => {
    const bytes = buffer.subarray(usedBytes, (usedBytes += end - first.position));
    for (const part of parts) bytes.set(part.bytes, part.position - first.position);
    return { ...first, bytes };
  });
}

/**
 * Returns the index of the last element of the ascending `starts` that is at most `offset`, or 0 if there is
 * none.
 */
export function findFloorIndex(starts: ArrayLike<number>, offset: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
