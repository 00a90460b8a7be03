/** The worker side of the viewer: counts and reads the matching rows of blocks. */
import { prefetchSources } from '../input/prefetch.ts';
import { removeDecorations } from '../parse/clean.ts';
import type { Line } from '../parse/line.ts';
import { splitLine } from '../parse/read-lines.ts';
import type { Lexer } from '../scan/lexer.ts';
import { toPosition } from '../scan/plan.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { Block, BlockRun } from '../scan/select-blocks.ts';
import type { BlockSelection, Piece, Selector } from '../scan/select.ts';
import { removeWrapper } from '../scan/wrappers/pattern.ts';
import { throttleProgress } from '../model/throttle.ts';
import { LineExceptions } from './line-exceptions.ts';
import { findMostSelective, SearchTermMatcher } from './search-terms.ts';
import type { Query, Row, RowRequest } from './query.ts';
import type { CountListener } from './worker-api.ts';

/** A long line's row appends segments up to this length, so that text after a run of NUL bytes is shown. */
const MAX_ROW_PREVIEW_LENGTH = 1000;
const NULL_LOCATION = { file: 0, line: 0, position: 0, windowIndex: 0 };

/** Sets the kernel's filter state on construction, so an instance serves one request. */
export class RowReader {
  private readonly lexer: Lexer;
  private readonly query: Query;
  private readonly selector: Selector;
  private readonly matchers: SearchTermMatcher[];
  /** The matchers that the kernel's prefilter does not evaluate exactly. */
  private readonly residualMatchers: SearchTermMatcher[];

  private readonly exceptions?: LineExceptions;

  constructor(scanner: Scanner, query: Query) {
    this.lexer = scanner;
    this.query = query;
    this.exceptions = query.exceptions && new LineExceptions(query.exceptions);
    this.matchers = query.terms.map((term) => new SearchTermMatcher(term));
    const primaryMatcher = findMostSelective(this.matchers);
    this.residualMatchers = this.matchers.filter((matcher) => matcher !== primaryMatcher || !matcher.isExact);
    this.selector = scanner.createSelector(primaryMatcher?.needles ?? [], query.ranks, query.templateIds);
  }

  private decodeSegment({ start, end }: Piece): string {
    const text = this.selector.decodeText(start, end);
    return (text.endsWith('\r') ? text.slice(0, -1) : text).replace(/\0{2,}/g, '\0');
  }

  private splitMessages(raw: string, isFlat: boolean): Line[] {
    const lines: Line[] = [];
    splitLine(this.lexer, raw, NULL_LOCATION, isFlat, lines);
    return lines;
  }

  private hasSelectedRank(raw: string, { inShortFile, source }: BlockRun): boolean {
    const { ranks } = this.query;
    if (!ranks) return true;
    return this.splitMessages(removeWrapper(this.lexer, raw, source.wrapper).text, inShortFile).some(
      ({ identity: { rank = source.rank ?? -1 } }) =>
        ranks.some(([first, last]) => first <= rank && rank <= last),
    );
  }

  private matchesQuery(segment: Piece, run: BlockRun): boolean {
    const { inShortFile, source, file } = run;
    const position = toPosition(file, segment.start);
    if (this.exceptions?.included.has(position)) {
      const raw = this.decodeSegment(segment);
      return this.residualMatchers.every((matcher) => matcher.test(raw)) && this.hasSelectedRank(raw, run);
    }
    if (this.exceptions && (segment.isAmbiguous || this.exceptions.excluded.has(position))) return false;
    if (!segment.isAmbiguous && this.residualMatchers.length === 0) return true;
    const raw = this.decodeSegment(segment);
    if (!this.residualMatchers.every((matcher) => matcher.test(raw))) return false;
    return (
      !segment.isAmbiguous ||
      this.splitMessages(removeWrapper(this.lexer, raw, source.wrapper).text, inShortFile).some(({ text }) =>
        this.selector.matchesMessage(text),
      )
    );
  }

  private *iterateMatches(count: number, run: BlockRun): Generator<Piece> {
    for (let index = 0; index < count; index++) {
      const segment = this.selector.getPiece(index);
      if (this.matchesQuery(segment, run)) yield segment;
    }
  }

  private async scanRuns(
    runs: BlockRun[],
    visit: (run: BlockRun, block: Block, selection: BlockSelection) => void,
    onProgress: (fraction: number) => void,
  ): Promise<void> {
    let completedRuns = 0;
    for await (const run of prefetchSources(runs)) {
      await this.selector.selectBlocks(
        this.exceptions?.markBlocks(run) ?? run,
        (block, selection) => visit(run, block, selection),
        (fraction) => onProgress((completedRuns + fraction) / runs.length),
      );
      completedRuns++;
    }
  }

  /** Returns the match count of each block. `onCounts` receives the counts incrementally, each at most once. */
  async countRows(runs: BlockRun[], onCounts?: CountListener): Promise<number[]> {
    const counts: number[] = [];
    let reportedCount = 0;
    await this.scanRuns(
      runs,
      (run, block, { count, ambiguousCount }) => {
        const isExactCount = ambiguousCount === 0 && !block.repairAll && this.residualMatchers.length === 0;
        counts.push(isExactCount ? count : [...this.iterateMatches(count, run)].length);
      },
      throttleProgress(() => {
        onCounts?.(reportedCount, counts.slice(reportedCount));
        reportedCount = counts.length;
      }),
    );
    return counts;
  }

  async readRows(request: RowRequest, onProgress?: (fraction: number) => void): Promise<Row[]> {
    const { runs, fromLine = 1, wholeLines, limit } = request;
    const { selector } = this;
    const rows: Row[] = [];
    let { skip = 0 } = request;
    const visit = (run: BlockRun, block: Block, { count }: BlockSelection): void => {
      const { file } = run;
      let { line } = block;
      let countedOffset = block.start;
      for (const segment of this.iterateMatches(count, run)) {
        const { start, end } = segment;
        line += selector.countTerminators(countedOffset, start);
        countedOffset = start;
        if ((file === runs[0]?.file && line < fromLine) || skip-- > 0) continue;
        const lastRow = rows.at(-1);
        const truncatedEnd = !selector.isTerminator(end);
        if (wholeLines && lastRow?.file === file && lastRow.line === line) {
          if (lastRow.raw.length >= MAX_ROW_PREVIEW_LENGTH) continue;
          const raw = (lastRow.raw + this.decodeSegment(segment)).replace('\0\0', '\0');
          // The interior blocks of a long line are not read, so text may be missing between segments.
          Object.assign(lastRow, { raw, truncatedStart: true, truncatedEnd }, this.parseMessages(raw, run));
        } else if (rows.length === limit) return;
        else {
          const raw = this.decodeSegment(segment);
          const truncatedStart = !selector.isTerminator(start - 1);
          rows.push({
            file,
            line,
            offset: start,
            raw,
            truncatedStart,
            truncatedEnd,
            ...this.parseMessages(raw, run),
          });
        }
      }
    };
    await this.scanRuns(
      runs,
      visit,
      throttleProgress((fraction) => onProgress?.(fraction)),
    );
    return rows;
  }

  private parseMessages(
    line: string,
    { inShortFile, source }: BlockRun,
  ): Pick<Row, 'messages' | 'templateIds'> {
    const raw = removeWrapper(this.lexer, line, source.wrapper).text;
    const lines = this.splitMessages(raw, inShortFile);
    if (!lines[0]?.columns)
      return {
        messages: [removeDecorations(raw)],
        templateIds: [this.lexer.hashTemplate(raw)],
      };
    const { ranks, templateIds } = this.query;
    const matchingLines = lines.filter(
      ({ text, flat }) =>
        (!(ranks ?? templateIds) || this.selector.matchesMessage(text)) &&
        (!flat || this.matchers.every((matcher) => matcher.test(text))),
    );
    const messages = (matchingLines.length > 0 ? matchingLines : lines).map(({ text }) => text);
    return { messages, templateIds: messages.map((text) => this.lexer.hashTemplate(text)) };
  }
}
