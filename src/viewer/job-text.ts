/** The job's files concatenated, addressed by job-wide block and line indexes. */
import type { FileSummary } from '../model/diagnosis.ts';
import { canSeek, type Source } from '../input/source.ts';
import { findFloorIndex } from '../scan/windows.ts';
import type { Block, BlockRun } from '../scan/select-blocks.ts';
import type { LineIndex } from '../scan/line-index.ts';
import type { RowRequest, Row } from './query.ts';
import type { ViewerPool, ViewerTask } from './worker-api.ts';

/** In a job up to this size, every line is repaired before a filter rejects it. */
const MAX_SMALL_JOB_BYTES = 1 << 20;
/** Decompressing this many bytes adds no noticeable latency to a read. */
const MAX_FAST_STREAM_BYTES = 4 << 20;
const MAX_SHORT_FILE_LINES = 3;
/** Exceeds the number of segments of one line that fit in a block. */
const MAX_SEGMENTS_PER_BLOCK = 64;
const BLOCKS_PER_LINE_READ = 64;
/** Aborting a pool task terminates its worker, so the task gets this long to finish first. */
const ABORT_GRACE_PERIOD_MS = 200;

export interface IndexedLog {
  source: Source;
  index: LineIndex;
}

export interface LineLocation {
  file: number;
  line: number;
}

export interface ReadOptions {
  signal: AbortSignal;
  onProgress?: (fraction: number) => void;
}

export const createRange = (first: number, end: number): number[] =>
  Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);

function computePrefixSums(sizes: number[]): number[] {
  let total = 0;
  return [0, ...sizes.map((size) => (total += size))];
}

export class JobText {
  readonly pool: ViewerPool;
  readonly files: FileSummary[];
  /** Prefix sums by file index. The last entry is the job's total. */
  readonly blocksBefore: number[];
  readonly linesBefore: number[];
  /** True if each read of some large file has to decompress it from the start. */
  readonly isSlow: boolean;
  private readonly logs: IndexedLog[];
  private readonly isSmall: boolean;
  private readonly findingBlocks: Set<number>;

  /** `findings` are the locations of the diagnosis's messages, some of which match a filter only after repair. */
  constructor(pool: ViewerPool, logs: IndexedLog[], files: FileSummary[], findings: LineLocation[] = []) {
    this.pool = pool;
    this.logs = logs;
    this.files = files;
    this.blocksBefore = computePrefixSums(logs.map(({ index }) => index.offsets.length));
    this.linesBefore = computePrefixSums(files.map(({ lines }) => lines));
    this.isSlow = files.some(({ bytes }, file) => bytes > MAX_FAST_STREAM_BYTES && !this.canSeek(file));
    this.isSmall = files.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_SMALL_JOB_BYTES;
    this.findingBlocks = new Set(findings.flatMap((location) => this.getBlockRange(location)));
  }

  canSeek(file: number): boolean {
    const log = this.logs[file];
    return !!log && canSeek(log.source);
  }

  getFileIndex(block: number): number {
    return findFloorIndex(this.blocksBefore, block);
  }

  /** Returns the block where the line starts (or the preceding block) and the block where it ends. */
  getBlockRange({ file, line }: LineLocation): [first: number, last: number] {
    const lines = this.logs[file]?.index.lines ?? [];
    const firstBlock = this.blocksBefore[file] ?? 0;
    return [firstBlock + findFloorIndex(lines, line - 1), firstBlock + findFloorIndex(lines, line)];
  }

  getBlock(blockIndex: number, file = this.getFileIndex(blockIndex)): Block {
    const { offsets, lines } = this.logs[file]?.index ?? {};
    const entry = blockIndex - (this.blocksBefore[file] ?? 0);
    return {
      start: offsets?.[entry] ?? 0,
      end: offsets?.[entry + 1] ?? this.files[file]?.bytes ?? 0,
      line: lines?.[entry] ?? 1,
      repairAll: this.isSmall || this.isShortFile(file) || this.findingBlocks.has(blockIndex),
    };
  }

  private isShortFile(file: number): boolean {
    return (this.files[file]?.lines ?? 0) <= MAX_SHORT_FILE_LINES;
  }

  /** Groups the ascending indexes `blocks` into runs: adjacent blocks, or all blocks of a non-seekable file. */
  groupIntoRuns(blocks: number[]): BlockRun[] {
    const runs: BlockRun[] = [];
    for (const blockIndex of blocks) {
      const file = this.getFileIndex(blockIndex);
      const block = this.getBlock(blockIndex, file);
      const last = runs.at(-1);
      const log = this.logs[file];
      if (last?.file === file && (last.blocks.at(-1)?.end === block.start || !this.canSeek(file)))
        last.blocks.push(block);
      else if (log) {
        const { source, index } = log;
        const inShortFile = this.isShortFile(file);
        runs.push({ file, source, terminator: index.terminator, inShortFile, blocks: [block] });
      }
    }
    return runs;
  }

  /** Like `pool.run`, but an aborted task that ends within the grace period keeps its worker. */
  async runTask<T>(task: ViewerTask<T>, signal: AbortSignal, highPriority = true): Promise<T> {
    const delayedAbort = new AbortController();
    const scheduleAbort = (): void =>
      void setTimeout(() => delayedAbort.abort(signal.reason), ABORT_GRACE_PERIOD_MS);
    signal.throwIfAborted();
    signal.addEventListener('abort', scheduleAbort);
    try {
      const runUnlessAborted: ViewerTask<T> = async (worker) => {
        signal.throwIfAborted();
        return task(worker);
      };
      return await this.pool.run(runUnlessAborted, delayedAbort.signal, highPriority);
    } finally {
      signal.removeEventListener('abort', scheduleAbort);
    }
  }

  readRows(request: RowRequest, { signal, onProgress }: ReadOptions): Promise<Row[]> {
    return this.runTask(
      ({ api, proxyCallback }) =>
        api.viewer.readRows(request, this.isSlow && onProgress ? proxyCallback(onProgress) : undefined),
      signal,
    );
  }

  /** Reads the segments of a long line that start in `blocks`. */
  async readSegments({ line }: LineLocation, blocks: number[], options: ReadOptions): Promise<Row[]> {
    const request = {
      runs: this.groupIntoRuns(blocks),
      query: { terms: [] },
      fromLine: line,
      limit: MAX_SEGMENTS_PER_BLOCK * blocks.length,
    };
    return (await this.readRows(request, options)).filter((row) => row.line === line);
  }

  /** Reads a line of any length. Stops early once the result is longer than `maxLength`. */
  async readLine(location: LineLocation, maxLength: number, options: ReadOptions): Promise<string> {
    const [first, last] = this.getBlockRange(location);
    let text = '';
    for (let start = first; start <= last && text.length <= maxLength; start += BLOCKS_PER_LINE_READ) {
      const blocks = createRange(start, Math.min(last + 1, start + BLOCKS_PER_LINE_READ));
      for (const { raw } of await this.readSegments(location, blocks, options)) text += raw;
    }
    return text;
  }
}
