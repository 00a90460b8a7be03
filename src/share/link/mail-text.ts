/** Reverses what mail clients, chat clients and link scanners do to a link. */

/** Stands for a run of white space and quote markers: a line wrap inside a link, or the end of a cut one. */
export const SEPARATOR = '\n';

const decodeHex = (digits: string): string => String.fromCharCode(parseInt(digits, 16));

const collapseSeparators = (text: string): string => text.replace(/\s(?:[\s>|]|&gt;)*/g, SEPARATOR);

/** An encoded link always contains `=3D`. Without it, `=` before a line break is a wrap after `#r=`. */
const decodeQuotedPrintable = (text: string): string =>
  text.includes('=3D')
    ? text.replace(/=\r?\n/g, '').replace(/=([\dA-F]{2})/g, (_, digits: string) => decodeHex(digits))
    : text;

/** Allows a wrap inside an escape, and the repeated escaping of nested redirectors. */
const decodePercentEscapes = (text: string): string =>
  text.replace(/%\n?(?:2\n?5\n?){0,2}([\da-f])\n?([\da-f])/gi, (_, high: string, low: string) =>
    decodeHex(high + low),
  );

/** URL Defense v2 writes `-` for `%` and `_` for `/`. */
const decodeUrlDefense = (text: string): string =>
  text.replace(/(?<=\/v2\/url\?\n?u=)[\w.\n-]+/g, (url) =>
    decodePercentEscapes(url.replaceAll('-', '%').replaceAll('_', '/')),
  );

/** Returns `text` with its escapes decoded and each run of white space replaced by `SEPARATOR`. */
export function normalizeMailText(text: string): string {
  // Markdown escapes, soft hyphens and zero-width spaces.
  const visibleText = decodeQuotedPrintable(text).replace(/\\(?=[#_.=-])|[\u00AD\u200B\u2060]|<wbr>/g, '');
  return collapseSeparators(decodeUrlDefense(decodePercentEscapes(collapseSeparators(visibleText))));
}
