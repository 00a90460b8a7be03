/** Quotes the log. */
import type { Line } from '../parse/line.ts';
import type { Evidence, SourceLocation } from '../model/diagnosis.ts';
import type { AnalysisContext } from './context.ts';

const MAX_TEXT_LENGTH = 600;
const LEADING_CONTEXT_LENGTH = 160;
const CONTEXT_LINES = 3;

export const getLocation = (
  context: AnalysisContext,
  { file, line }: Pick<Line, 'file' | 'line'>,
): SourceLocation => ({
  file: context.files[file]?.name ?? '',
  line,
});

/** A long text is cut around `offset`. */
export function truncateText(text: string, offset = 0): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  const start = offset > MAX_TEXT_LENGTH - 2 * LEADING_CONTEXT_LENGTH ? offset - LEADING_CONTEXT_LENGTH : 0;
  const end = start + MAX_TEXT_LENGTH;
  return `${start ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** The message with the lines that a wrap broke off it. */
function getUnwrappedText({ lines }: AnalysisContext, line: Line, offset: number): string {
  const prefix = line.text.slice(0, line.identity.length);
  let text = line.flat || line.text.length > MAX_TEXT_LENGTH ? prefix + line.body : line.text;
  for (
    let next = line.index + 1;
    lines[next]?.wrapped && lines[next]?.identity.kind !== 'none' && next < line.index + 8;
    next++
  )
    text += ` ${lines[next]?.text}`;
  return truncateText(text.trimStart(), prefix.length + offset);
}

export function quoteLine(context: AnalysisContext, line: Line, offset = 0, withContext = false): Evidence {
  const { host } = line.identity;
  const rank = context.getRank(line);
  const getNeighbors = (start: number, end: number): string[] =>
    context.lines
      .slice(Math.max(0, start), end)
      .filter(({ windowIndex }) => windowIndex === line.windowIndex)
      .map(({ text }) => truncateText(text));
  return {
    ...getLocation(context, line),
    text: getUnwrappedText(context, line, offset),
    ...(line.columns && { columns: line.columns }),
    ...(rank !== undefined && { rank }),
    ...(host && { host }),
    ...(withContext && {
      before: getNeighbors(line.index - CONTEXT_LINES, line.index),
      after: getNeighbors(line.index + 1, line.index + 1 + CONTEXT_LINES),
    }),
  };
}
