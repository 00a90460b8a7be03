/** Formats a ticket without markup, for ticket systems and terminals. Log text loses its control characters. */
import { removeControlCharacters, toSingleLine, truncateText } from './text.ts';
import { composeTicket, type TicketFormat, type TicketReport } from './ticket.ts';

const MAX_UNDERLINE_LENGTH = 72;

const PLAIN_TEXT: TicketFormat = {
  formatHeading: (text, level) =>
    `${text}\n${(level === 1 ? '=' : '-').repeat(Math.min(text.length, MAX_UNDERLINE_LENGTH))}`,
  formatProse: toSingleLine,
  formatCode: (text) => truncateText(toSingleLine(text), 500),
  formatBlock: (lines, _, indent = '') =>
    removeControlCharacters(lines.join('\n')).replace(/^/gm, `${indent}    `),
};

export const toPlainText = (report: TicketReport): string => composeTicket(report, PLAIN_TEXT);
