/** The text of rows for the clipboard, with long lines read in full. */
import { removeDecorations } from '../parse/clean.ts';
import type { JobText, ReadOptions } from './job-text.ts';
import type { Row } from './query.ts';

/** Bounds the memory that one copy takes. */
const MAX_COPY_LENGTH = 16 << 20;

export interface CopiedText {
  text: string;
  lineCount: number;
  /** The text ends, possibly within a line, at `MAX_COPY_LENGTH` characters. */
  isTruncated: boolean;
}

export async function copyRows(
  jobText: JobText,
  rows: Row[],
  isOriginal: boolean,
  options: ReadOptions,
): Promise<CopiedText> {
  let text = '';
  let lineCount = 0;
  for (const [index, row] of rows.entries()) {
    // A filter gives a row for each matching segment of a long line.
    if (rows[index - 1]?.file === row.file && rows[index - 1]?.line === row.line) continue;
    lineCount++;
    if (row.truncatedStart || row.truncatedEnd) {
      const raw = await jobText.readLine(row, MAX_COPY_LENGTH - text.length, options);
      if (text.length + raw.length > MAX_COPY_LENGTH) text += raw;
      else text += `${isOriginal ? raw : removeDecorations(raw)}\n`;
    } else text += `${isOriginal ? row.raw : row.messages.join('\n')}\n`;
    if (text.length > MAX_COPY_LENGTH)
      return { text: text.slice(0, MAX_COPY_LENGTH), lineCount, isTruncated: true };
  }
  return { text, lineCount, isTruncated: false };
}
