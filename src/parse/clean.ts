/** Removes what terminals, mail and Markdown add to a line. */

const DECORATIONS = new RegExp(
  [
    // Colours and cursor moves, also as a paste or `cat -v` spells them, and window titles
    String.raw`(?:\x1b|\^\[|\\(?:033|e|x1b|u001b)|[\u241b\ufffd])\[[\d;?]*[A-Za-z]`,
    String.raw`\[(?:0|[0-9;]*3\d)m`,
    String.raw`\x1b\][^\x07\x1b]{0,200}\x07|\x1b[()=>]\w?`,
    String.raw`[\x01-\x08\x0e-\x1f\ufeff\u200b]`,
    // Mail quotes and Markdown's escapes
    String.raw`^(?: ?(?:>|&gt;))+ ?`,
    String.raw`\\(?=[_*[\]<>#])`,
  ].join('|'),
  'g',
);
const MAY_HAVE_DECORATIONS = /[^ -%'-=?-Z\]-~[]|^ ?[>&]|\dm/;
const INNER_QUOTES = / (?:> ?)+(?<= )/g;

/** What is removed becomes NULs, so that columns still count in the original. */
export function blankDecorations(raw: string): string {
  return MAY_HAVE_DECORATIONS.test(raw)
    ? raw.replace(DECORATIONS, (decoration) => '\0'.repeat(decoration.length))
    : raw;
}

/** In a quoted mail that has lost its line breaks, the quote marks stand between the words. */
export function blankInnerQuotes(text: string): string {
  if ((text.match(INNER_QUOTES)?.length ?? 0) < 4) return text;
  return text.replace(INNER_QUOTES, (quotes) => ' '.padEnd(quotes.length, '\0'));
}

export const removeBlanks = (text: string): string =>
  text.includes('\0') ? text.replaceAll('\0', '') : text;

export const removeDecorations = (raw: string): string => removeBlanks(blankDecorations(raw));

export const collapseWhitespace = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
