/**
 * The rows that match a query. Only the match count of each block is stored, so memory use is independent of the
 * number of matches. Rows are selected again from their block on demand.
 */
import { findFloorIndex } from '../scan/windows.ts';
import { createRange, type JobText, type ReadOptions, type LineLocation } from './job-text.ts';
import type { Query, RowRequest } from './query.ts';
import { RowList } from './row-list.ts';

const MIN_TASK_BLOCKS = 64;
const MAX_TASK_BLOCKS = 1024;
/** Task size adapts towards this duration, which bounds how long a row read waits for a worker. */
const TARGET_TASK_MS = 80;

export class FilteredRows extends RowList {
  count = 0;
  private readonly query: Query;
  private readonly firstBlock: number;
  /** Match count per block, indexed from `firstBlock`; -1 until counted. */
  private readonly counts: Int32Array;
  private readonly rowsBefore: Float64Array;
  /** The length of the contiguous prefix of counted blocks. */
  private countedBlocks = 0;
  private scheduledBlocks = 0;
  private taskBlocks = MIN_TASK_BLOCKS;
  private isFinished = false;
  private waiters: (() => void)[] = [];

  constructor(text: JobText, query: Query, file?: number) {
    super(text);
    this.query = query;
    this.firstBlock = text.blocksBefore[file ?? 0] ?? 0;
    const blocks = (text.blocksBefore.at(file === undefined ? -1 : file + 1) ?? 0) - this.firstBlock;
    this.counts = new Int32Array(blocks).fill(-1);
    this.rowsBefore = new Float64Array(blocks + 1);
  }

  /** The fraction of blocks that `count` covers. */
  get progress(): number {
    return this.counts.length === 0 ? 1 : this.countedBlocks / this.counts.length;
  }

  /** Counts matches in block order. Counts made before an abort or an error remain valid. */
  async search(signal: AbortSignal, onChange: () => void): Promise<void> {
    const countRemainingBlocks = async (): Promise<void> => {
      while (this.scheduledBlocks < this.counts.length && !this.isFinished)
        await this.countNextBlocks(signal, onChange);
    };
    try {
      await Promise.all(Array.from({ length: this.text.pool.size }, countRemainingBlocks));
    } finally {
      this.isFinished = true;
      this.notifyWaiters();
    }
  }

  private async countNextBlocks(signal: AbortSignal, onChange: () => void): Promise<void> {
    const { text, firstBlock, query } = this;
    const start = this.scheduledBlocks;
    let end = Math.min(this.counts.length, start + this.taskBlocks);
    const lastFile = text.getFileIndex(firstBlock + end - 1);
    if (!text.canSeek(lastFile)) end = (text.blocksBefore[lastFile + 1] ?? 0) - firstBlock;
    this.scheduledBlocks = end;
    const runs = text.groupIntoRuns(createRange(firstBlock + start, firstBlock + end));
    const blockCount = end - start;
    const recordCounts = (first: number, counts: number[]): void => {
      this.counts.set(counts, start + first);
      this.updatePrefixSums();
      onChange();
    };
    await text.runTask(
      async ({ api, proxyCallback }) => {
        const startTime = performance.now();
        recordCounts(
          0,
          await api.viewer.countRows(runs, query, text.isSlow ? proxyCallback(recordCounts) : undefined),
        );
        const targetBlocks = Math.min(
          4 * blockCount,
          (blockCount * TARGET_TASK_MS) / (performance.now() - startTime + 1),
        );
        this.taskBlocks = Math.ceil(Math.max(MIN_TASK_BLOCKS, Math.min(MAX_TASK_BLOCKS, targetBlocks)));
      },
      signal,
      false,
    );
  }

  private updatePrefixSums(): void {
    for (let rows; (rows = this.counts[this.countedBlocks] ?? -1) >= 0;)
      this.rowsBefore[++this.countedBlocks] = this.count += rows;
    this.notifyWaiters();
  }

  private notifyWaiters(): void {
    for (const resolve of this.waiters.splice(0)) resolve();
  }

  private async waitUntil(isReady: () => boolean, signal: AbortSignal): Promise<void> {
    while (!isReady() && !this.isFinished && !signal.aborted)
      await new Promise<void>((resolve) => this.waiters.push(resolve));
    signal.throwIfAborted();
  }

  protected buildRequest(from: number, to: number): RowRequest {
    const rowsBefore = this.rowsBefore.subarray(0, this.countedBlocks + 1);
    const blocks: number[] = [];
    for (let row = from; row < to;) {
      const block = findFloorIndex(rowsBefore, row);
      blocks.push(this.firstBlock + block);
      row = rowsBefore[block + 1] ?? to;
    }
    const skip = from - (rowsBefore[findFloorIndex(rowsBefore, from)] ?? 0);
    return { runs: this.text.groupIntoRuns(blocks), query: this.query, skip, limit: to - from };
  }

  /** Waits until counting finds such a row or finishes. */
  async indexOf(location: LineLocation, options: ReadOptions): Promise<number> {
    const [first, last] = this.text.getBlockRange(location);
    const getRowsBefore = (block: number): number =>
      this.rowsBefore[Math.max(0, Math.min(this.countedBlocks, block - this.firstBlock))] ?? 0;
    await this.waitUntil(() => this.firstBlock + this.countedBlocks > last, options.signal);
    let low = getRowsBefore(first);
    // Binary search: the row is in the line's blocks or is the first one after them.
    for (let high = getRowsBefore(last + 1); low < high;) {
      const middle = Math.floor((low + high) / 2);
      const [row] = await this.getRows(middle, middle + 1, options);
      if (row && row.line < location.line) low = middle + 1;
      else high = middle;
    }
    await this.waitUntil(() => this.count > low, options.signal);
    return low;
  }

  /** Returns the index of the next row after `origin`, or before it if `direction` is -1. Wraps at both ends. */
  async findAdjacentIndex(origin: LineLocation, direction: 1 | -1, options: ReadOptions): Promise<number> {
    if (direction > 0) {
      const index = await this.indexOf({ file: origin.file, line: origin.line + 1 }, options);
      return index < this.count ? index : 0;
    }
    const index = await this.indexOf(origin, options);
    if (index > 0) return index - 1;
    // The last row is unknown until counting ends.
    await this.waitUntil(() => this.progress === 1, options.signal);
    return Math.max(0, this.count - 1);
  }
}
