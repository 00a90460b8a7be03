/** Helpers for untrusted text from a log or a link. */

/** Truncates `text` to `length`, without leaving part of a redaction placeholder or of a surrogate pair. */
export function truncateText(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/(?:<[a-z\d-]*|[\ud800-\udbff])$/, '')}…`;
}

/**
 * Shortens `text` to `length` by removing directories and then its middle: a message usually names the operation
 * first and the reason last.
 */
export function shortenText(text: string, length: number): string {
  if (text.length <= length) return text;
  const compact = text.replace(/(?<![^\s'"(=[])(?:\.{0,2}\/[^\s/]+){2,}(?=\/[^\s/]+\/[^\s/])/g, '…');
  if (compact.length <= length) return compact;
  const headLength = Math.floor(length * 0.45);
  const head = truncateText(compact, headLength).replace(/(?<=\s)\S{1,15}…$/, '…');
  const tail = compact
    .slice(head.length - length)
    .replace(/^(?:\S{0,15}(?=\s)|[a-z\d-]*>|[\udc00-\udfff])/, '');
  return head + tail;
}

/** Keeps line feeds and tabs. */
export const removeControlCharacters = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]|[\p{Cf}\u2028\u2029]/gu, ' ');

/** Removes control and format characters, which could insert line breaks or reorder or hide text. */
export const toSingleLine = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim();

export const formatCountWithNoun = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : noun.endsWith('ss') ? 'es' : 's'}`;

const INTEGER_FORMAT = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const THREE_DIGIT_FORMAT = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const BYTE_UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB'];

export const formatCount = (count: number): string => INTEGER_FORMAT.format(count);

export function formatBytes(bytes: number): string {
  const exponent = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return `${THREE_DIGIT_FORMAT.format(bytes / 1000 ** exponent)} ${BYTE_UNITS[exponent]}`;
}
