/** The entry point of `scan/`: the kernel's operations, without access to its memory. */
import { Kernel } from './kernel.ts';
import type { Lexer, ProcessIdentity } from './lexer.ts';
import type { Literal } from './literal-table.ts';
import type { Task } from './plan.ts';
import { scanTask, type TaskProgressListener } from './scan-task.ts';
import { Selector, type IdRanges } from './select.ts';
import type { TaskResult } from './task-result.ts';

/** One kernel instance. Tasks and selectors share its input buffer, so only one of them may run at a time. */
export class Scanner implements Lexer {
  readonly #kernel: Kernel;

  private constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  static async load(kernelBase64: string): Promise<Scanner> {
    return new Scanner(await Kernel.load(kernelBase64));
  }

  /** Sets the literals that `scanTask` and `findLiterals` search for. */
  setLiterals(literals: Literal[]): void {
    this.#kernel.setLiterals(literals);
  }

  scanTask(task: Task, onProgress?: TaskProgressListener): Promise<TaskResult> {
    return scanTask(this.#kernel, task, onProgress);
  }

  /** Invalidates the previous selector. An omitted `ranks` or `templateIds` matches every line. */
  createSelector(needles: string[], ranks?: IdRanges, templateIds?: number[]): Selector {
    return new Selector(this.#kernel, needles, ranks, templateIds);
  }

  readPrefix(text: string, from?: number): ProcessIdentity {
    return this.#kernel.readPrefix(text, from);
  }

  measureWrapper(line: string, pattern: string): number {
    return this.#kernel.measureWrapper(line, pattern);
  }

  hashTemplate(line: string): number {
    return this.#kernel.hashTemplate(line);
  }

  findLiterals(text: string, onHit: (literal: number, offset: number) => void): void {
    this.#kernel.findLiterals(text, onHit);
  }
}
