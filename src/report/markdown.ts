/** Formats a ticket as Markdown. Log text is escaped or fenced. */
import { removeControlCharacters, toSingleLine, truncateText } from './text.ts';
import { composeTicket, type TicketFormat, type TicketReport } from './ticket.ts';

/** Returns a fence longer than any backtick run in `text`, so that `text` cannot close it. */
function createFence(text: string, minLength: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((max, run) => Math.max(max, run.length), 0);
  return '`'.repeat(Math.max(minLength, longest + 1));
}

export function formatInlineCode(text: string): string {
  const line = truncateText(toSingleLine(text), 500) || ' ';
  const fence = createFence(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

function formatCodeBlock(lines: string[], language: string, indent = ''): string {
  const text = removeControlCharacters(lines.join('\n'));
  const fence = createFence(text, 3);
  return `${fence}${language}\n${text}\n${fence}`.replace(/^/gm, indent);
}

/** Formats quoted log text as inline code, where issue trackers create no links or mentions. */
function formatProse(text: string): string {
  const escapeMarkdown = (part: string): string =>
    part.replace(/[\\`*[\]<&~@]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/g, '\\$&');
  // Adjacent quotations would merge their backtick delimiters.
  const parts = toSingleLine(text)
    .replaceAll('”“', '” “')
    .split(/“(\s*[^”\s][^”]*)”/);
  return parts.map((part, index) => (index % 2 ? formatInlineCode(part) : escapeMarkdown(part))).join('');
}

const MARKDOWN: TicketFormat = {
  formatHeading: (text, level) => `#${'#'.repeat(level)} ${text}`,
  formatProse,
  formatCode: formatInlineCode,
  formatBlock: formatCodeBlock,
};

export const toMarkdown = (report: TicketReport): string => composeTicket(report, MARKDOWN);
