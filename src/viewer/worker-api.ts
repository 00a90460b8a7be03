/** What the viewer requires of the worker pool. The engine, a later layer, implements it. */
import type { BlockRun } from '../scan/select-blocks.ts';
import type { MatchRanges, Query, Row, RowRequest, SearchTerm } from './query.ts';

export type CountListener = (firstBlock: number, counts: number[]) => void;

export interface ViewerApi {
  countRows(runs: BlockRun[], query: Query, onCounts?: CountListener): Promise<number[]>;
  readRows(request: RowRequest, onProgress?: (fraction: number) => void): Promise<Row[]>;
  /** Returns the match ranges of `term` in each of `texts`. */
  findMatchRanges(texts: string[], term: SearchTerm): Promise<MatchRanges[]>;
}

export interface ViewerWorker {
  api: { viewer: ViewerApi };
  /** Wraps `listener` so that the worker can call it across the thread boundary. */
  proxyCallback: <T extends (...args: never[]) => void>(listener: T) => T;
}

export type ViewerTask<T> = (worker: ViewerWorker) => Promise<T>;

export interface ViewerPool {
  readonly size: number;
  run<T>(task: ViewerTask<T>, signal?: AbortSignal, highPriority?: boolean): Promise<T>;
}
