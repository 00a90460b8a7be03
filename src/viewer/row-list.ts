/** An indexed list of rows, loaded in pages and held in an LRU cache. */
import { createRange, type JobText, type ReadOptions, type LineLocation } from './job-text.ts';
import type { Row, RowRequest } from './query.ts';

const PAGE_ROWS = 48;
/** The page size when each read decompresses a file from its start, large enough to amortise that cost. */
const SLOW_PAGE_ROWS = 4000;
const MAX_CACHED_ROWS = 16_000;

export abstract class RowList {
  /** The number of rows known so far. It never decreases. */
  abstract readonly count: number;
  /** Cached pages by index, least recently used first. */
  private readonly pages = new Map<number, Row[]>();
  private readonly pageRows: number;
  protected readonly text: JobText;

  constructor(text: JobText) {
    this.text = text;
    this.pageRows = text.isSlow ? SLOW_PAGE_ROWS : PAGE_ROWS;
  }

  protected abstract buildRequest(from: number, to: number): RowRequest;

  /** Returns the index of the first row at or after `location`, or `count` if there is none. */
  abstract indexOf(location: LineLocation, options: ReadOptions): Promise<number>;

  private async fetchRows(from: number, to: number, options: ReadOptions): Promise<Row[]> {
    const rows = await this.text.readRows(this.buildRequest(from, to), options);
    if (rows.length < to - from) throw new Error('The log has changed since it was read. Open it again.');
    return rows;
  }

  async getRows(from: number, to: number, options: ReadOptions): Promise<Row[]> {
    const { pageRows, pages } = this;
    const end = Math.min(to, this.count);
    if (from >= end) return [];
    const pageIndexes = createRange(Math.floor(from / pageRows), Math.ceil(end / pageRows));
    const cachedPages = pageIndexes.map((page) => pages.get(page) ?? []);
    // A page cached while counting was in progress may be incomplete.
    const missingPages = pageIndexes.filter(
      (page, index) => (cachedPages[index]?.length ?? 0) < Math.min(pageRows, end - page * pageRows),
    );
    const [firstMissingPage = 0] = missingPages;
    const missingEnd = Math.min(this.count, ((missingPages.at(-1) ?? -1) + 1) * pageRows);
    const fetchedRows = missingEnd
      ? await this.fetchRows(firstMissingPage * pageRows, missingEnd, options)
      : [];
    const rows = pageIndexes.flatMap((page, index) => {
      const pageOffset = (page - firstMissingPage) * pageRows;
      const pageContent = missingPages.includes(page)
        ? fetchedRows.slice(pageOffset, pageOffset + pageRows)
        : (cachedPages[index] ?? []);
      pages.delete(page);
      pages.set(page, pageContent);
      return pageContent;
    });
    for (const page of pages.keys()) if (pages.size * pageRows > MAX_CACHED_ROWS) pages.delete(page);
    return rows.slice(from % pageRows, (from % pageRows) + end - from);
  }
}
