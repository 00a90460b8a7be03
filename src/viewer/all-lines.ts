/** The unfiltered rows of a job or of one file, located through the line index. */
import { findFloorIndex } from '../scan/windows.ts';
import { createRange, type JobText, type LineLocation } from './job-text.ts';
import type { RowRequest } from './query.ts';
import { RowList } from './row-list.ts';

export class AllLines extends RowList {
  readonly count: number;
  private readonly lineOffset: number;

  constructor(text: JobText, file?: number) {
    super(text);
    this.lineOffset = text.linesBefore[file ?? 0] ?? 0;
    this.count = (text.linesBefore.at(file === undefined ? -1 : file + 1) ?? 0) - this.lineOffset;
  }

  private getLineLocation(index: number): LineLocation {
    const { linesBefore } = this.text;
    const file = findFloorIndex(linesBefore, this.lineOffset + index);
    return { file, line: this.lineOffset + index - (linesBefore[file] ?? 0) + 1 };
  }

  protected buildRequest(from: number, to: number): RowRequest {
    const { text } = this;
    const first = this.getLineLocation(from);
    const [start] = text.getBlockRange(first);
    const [, last] = text.getBlockRange(this.getLineLocation(to - 1));
    const endsLine = (block: number): boolean =>
      text.getFileIndex(block) !== text.getFileIndex(block + 1) ||
      text.getBlock(block).line !== text.getBlock(block + 1).line;
    // Skips the interior blocks of a line that spans many blocks.
    const blocks = createRange(start, last + 1).filter(
      (block) => block === start || endsLine(block) || endsLine(block - 1),
    );
    const runs = text.groupIntoRuns(blocks);
    return { runs, query: { terms: [] }, fromLine: first.line, wholeLines: true, limit: to - from };
  }

  indexOf({ file, line }: LineLocation): Promise<number> {
    const { linesBefore } = this.text;
    const jobLineIndex = Math.min((linesBefore[file] ?? 0) + line - 1, linesBefore[file + 1] ?? 0);
    return Promise.resolve(Math.max(0, Math.min(this.count, jobLineIndex - this.lineOffset)));
  }
}
