import type { SourceLocation } from '../../model/diagnosis.ts';
import type { JobTable } from '../batch/table.svelte.ts';
import type { Investigation } from './investigation.ts';
import { DEFAULT_VIEW, type Filters, type View } from './view.ts';

export type Page = 'start' | 'job' | 'jobs' | 'rules';

/** The value of `history.state`. */
export interface HistoryEntry {
  page: Page;
  id?: string;
  tableId?: string;
  view: View;
}

export interface NavigationOptions {
  view?: View;
  /** Replace the current history entry instead of adding one. */
  replaceEntry?: boolean;
}

const MAX_RECENT_TABLES = 3;

/** Top-level UI state. Navigation uses the History API, so that Back and Forward work. */
class AppState {
  page = $state<Page>('start');
  /** Only the latest is kept, so memory does not grow with the history. Reassign it; never mutate it. */
  investigation = $state.raw<Investigation>();
  /** The current batch table. Set it with `setTable`. */
  table = $state.raw<JobTable>();
  /** Latest first. They keep their files, filters and comparisons for Back and Forward. */
  private recentTables: JobTable[] = [];
  view = $state.raw(DEFAULT_VIEW);
  /** The message in the error banner. */
  errorMessage = $state<string>();

  openInvestigation(
    investigation: Investigation,
    { view = DEFAULT_VIEW, replaceEntry = false }: NavigationOptions = {},
  ): void {
    this.investigation = investigation;
    this.updateHistory('job', view, replaceEntry ? 'replaceState' : 'pushState');
  }

  setTable(table: JobTable): void {
    this.table = table;
    this.recentTables = [table, ...this.recentTables.filter(({ id }) => id !== table.id)].slice(
      0,
      MAX_RECENT_TABLES,
    );
  }

  navigateTo(page: Page, replaceEntry = page === this.page): void {
    this.updateHistory(page, this.view, replaceEntry ? 'replaceState' : 'pushState');
  }

  /** Applies `change` to the view and adds a history entry. */
  pushView(change: Partial<View>): void {
    this.updateHistory('job', { ...this.view, ...change }, 'pushState');
  }

  /** Applies `change` without adding a history entry, e.g. for the next search match. */
  replaceView(change: Partial<View>): void {
    this.updateHistory('job', { ...this.view, ...change }, 'replaceState');
  }

  showLines(target: SourceLocation | undefined, filters: Filters = {}): void {
    this.pushView({ tab: 'log', target: target && { file: target.file, line: target.line }, filters });
  }

  /** Handles `popstate`. An entry whose investigation is no longer in memory shows the start page until its session loads. */
  restoreEntry(entry: HistoryEntry | null): void {
    this.table = this.recentTables.find(({ id }) => id === entry?.tableId) ?? this.table;
    const isCurrentInvestigation = entry?.id !== undefined && entry.id === this.investigation?.id;
    const isStale =
      entry?.page === 'job'
        ? !isCurrentInvestigation
        : entry?.page === 'jobs' && (!this.table || this.table.id !== entry.tableId);
    this.page = entry && !isStale ? entry.page : 'start';
    this.errorMessage = undefined;
    if (isCurrentInvestigation) this.view = entry.view;
  }

  private updateHistory(page: Page, view: View, method: 'pushState' | 'replaceState'): void {
    const entry: HistoryEntry = { page, id: this.investigation?.id, tableId: this.table?.id, view };
    // The URL keeps a permalink's fragment only while that report is shown.
    const fragment = page === 'job' && this.investigation?.openedFrom === 'link' ? location.hash : '';
    history[method](entry, '', location.href.replace(/#.*/, '') + fragment);
    if (method === 'pushState') scrollTo(0, 0);
    this.page = page;
    this.view = view;
    this.errorMessage = undefined;
  }
}

export const app = new AppState();
