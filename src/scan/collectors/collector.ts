/** The contract between the scan and its statistics. To add one, write a collector and list it in `registry.ts`. */
import type { BufferState } from '../feed.ts';
import type { Kernel } from '../kernel.ts';
import type { Range, Task } from '../plan.ts';

/** One fill of the kernel's input buffer. */
export interface Chunk extends BufferState {
  range: Range;
  /** The job position that corresponds to address 0. */
  origin: number;
  /** The number of lines in the task before this chunk. The kernel's line numbers are relative to it. */
  firstLine: number;
}

/** The next call of the kernel's `scanLines`. */
export interface ScanStep {
  /** The address of the first line to scan. */
  readonly address: number;
  /** The number of that line, from 0 within the task. */
  readonly line: number;
  /** Lines that start before this address are scanned. Lower it, to more than `address`, to get a step there. */
  stop: number;
  /** The slice in which the kernel counts these lines. */
  slice: number;
}

export interface ChunkOutcome {
  lineCount: number;
  /** The address of the first line that was not scanned. */
  next: number;
}

/** Collects one statistic over one task. Hooks run per chunk or per step, never per line. */
export interface TaskCollector<Partial> {
  beginRange?(range: Range, firstLine: number): void;
  beginStep?(chunk: Chunk, step: ScanStep): void;
  /** The last call before the input buffer is overwritten: copy any text that the kernel's tables point at. */
  endChunk?(chunk: Chunk, outcome: ChunkOutcome): void;
  /**
   * Returns the result so far; it may be called between any two chunks. The result must be structured-cloneable.
   * Its typed-array properties are transferred between threads, so each must own its buffer.
   */
  getPartial(): Partial;
}

/** `statistics` become properties of `ScanResult`. Any other property is for the merges of other collectors. */
export interface MergeOutput {
  statistics: object;
}

export interface MergeContext {
  fileCount: number;
  /** Returns the output of another registered collector's merge, which runs at most once. */
  getOutput<Output extends MergeOutput>(collector: Collector<object, Output>): Output;
}

export interface Collector<Partial extends object, Output extends MergeOutput> {
  /** Called before the first chunk of `task`. */
  start(kernel: Kernel, task: Task): TaskCollector<Partial>;
  /** `partials` has one element per task, in job order. The output must not depend on how the job was split. */
  merge(partials: Partial[], context: MergeContext): Output;
}
