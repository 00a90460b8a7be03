import type { ReadOptions } from '../../viewer/job-text.ts';
import { getErrorMessage } from '../../input/source.ts';

/** Reactive state of an asynchronous read. Starting a read aborts the previous one. */
export class Loader {
  isBusy = $state(false);
  /** Fraction in [0, 1]; reported only while decompressing. */
  progress = $state<number>();
  error = $state<string>();
  private controller?: AbortController;

  /** Calls `onResult` with the result of `read`, unless the read was aborted. */
  async run<T>(read: (options: ReadOptions) => Promise<T>, onResult: (result: T) => unknown): Promise<void> {
    this.stop();
    const { signal } = (this.controller = new AbortController());
    this.isBusy = true;
    const onProgress = (fraction: number): void => {
      if (!signal.aborted) this.progress = fraction;
    };
    try {
      const result = await read({ signal, onProgress });
      if (!signal.aborted) await onResult(result);
      if (!signal.aborted) this.stop();
    } catch (error) {
      if (signal.aborted) return;
      this.stop();
      this.error = getErrorMessage(error);
    }
  }

  stop(): void {
    this.controller?.abort();
    this.isBusy = false;
    this.progress = this.error = undefined;
  }
}
