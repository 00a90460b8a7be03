/** Replaces the shell's and the C library's translated messages by the English ones, which the rules know. */
import { LOCALE_MESSAGES } from './locale-messages.ts';

const ENGLISH_BY_TRANSLATION = new Map(
  Object.entries(LOCALE_MESSAGES).flatMap(([english, translations]) =>
    translations.split('|').map((translation) => [translation, english] as const),
  ),
);
const ALTERNATIVES = [...ENGLISH_BY_TRANSLATION.keys()]
  .sort((a, b) => b.length - a.length)
  .map((translation) => translation.replace(/[()./]/g, '\\$&'))
  .join('|');
/** Only where a shell or `perror` puts such a message, since some are common words. */
const TRANSLATION = new RegExp(`(^|[:：\\d)\\]] |[：(]| ?(?=[(（]))(${ALTERNATIVES})(?![\\p{L}\\d])`, 'gu');
const SIGNAL_BEFORE_CORE_NOTE = /([a-z])\(core dumped\)/;
const SCRIPT_LINE =
  /(?: ?:|,) (?:(?:Zeile|ligne|línea|riga|linha|linia|строка|줄|行|第) ?(\d+)(?: 行)?|(\d+) 行) ?[:：] ?/;

export function translateMessage(body: string): string {
  // `replace` with a callback is several times slower than `search`, even without a match.
  if (body.search(TRANSLATION) < 0 && !SCRIPT_LINE.test(body)) return body;
  const translated = body
    .replace(SCRIPT_LINE, ': line $1$2: ')
    .replace(
      TRANSLATION,
      (_, before: string, text: string) =>
        `${before.replace('：', ': ')}${ENGLISH_BY_TRANSLATION.get(text) ?? text}`,
    );
  // French puts a space before a colon.
  return translated === body
    ? body
    : translated.replaceAll(' : ', ': ').replace(SIGNAL_BEFORE_CORE_NOTE, '$1 (core dumped)');
}
