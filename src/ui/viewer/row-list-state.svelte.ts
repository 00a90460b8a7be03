import { getErrorMessage } from '../../input/source.ts';
import { throttleProgress } from '../../model/throttle.ts';
import { AllLines } from '../../viewer/all-lines.ts';
import type { JobText } from '../../viewer/job-text.ts';
import type { Query } from '../../viewer/query.ts';
import { FilteredRows } from '../../viewer/filtered-rows.ts';

/** Reactive state of a row list, whose `count` grows while the workers search. */
export class RowListState {
  readonly list: AllLines | FilteredRows;
  count = $state(0);
  progress = $state(0);
  isRunning = $state(false);
  error = $state<string>();
  private readonly controller = new AbortController();

  constructor(text: JobText, query: Query | undefined, file: number | undefined) {
    this.list = query ? new FilteredRows(text, query, file) : new AllLines(text, file);
    this.count = this.list.count;
    this.isRunning = !!query;
    this.progress = query ? 0 : 1;
  }

  /** Starts the search and returns a cleanup function for `$effect`. */
  start(): () => void {
    const { list, controller } = this;
    if (list instanceof FilteredRows) {
      const syncProgress = (): void => void ([this.count, this.progress] = [list.count, list.progress]);
      list
        .search(controller.signal, throttleProgress(syncProgress))
        .catch((error: unknown) => {
          if (!controller.signal.aborted) this.error = getErrorMessage(error);
        })
        .finally(() => {
          syncProgress();
          this.isRunning = false;
        });
    }
    return () => this.stop();
  }

  stop(): void {
    this.controller.abort();
  }
}
