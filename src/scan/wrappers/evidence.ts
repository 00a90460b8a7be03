/** Tells a wrapper from the first words of messages that are all alike. */
import type { Lexer } from '../lexer.ts';
import { hasDecrease, LAUNCHER_MESSAGE } from './numbers.ts';

/** Arbitrary words are a wrapper only before this many lines, with this many different first words. */
export const MIN_LINES_FOR_WORDS = 4;
const MIN_DISTINCT_WORDS = 3;

function collectLiterals(lexer: Lexer, texts: string[]): Set<number> {
  const literals = new Set<number>();
  // No literal continues across this word.
  lexer.findLiterals(texts.join(' qq '), (literal) => literals.add(literal));
  return literals;
}

/** Whether `lines` contain a literal of the rules that none of their `parts` contains. */
export function losesLiteral(lexer: Lexer, lines: string[], parts: string[]): boolean {
  const retained = collectLiterals(lexer, parts);
  return [...collectLiterals(lexer, lines)].some((literal) => !retained.has(literal));
}

/** Whether any of `rests` starts with what only stands at the start of a line. */
export const hasLineStart = (lexer: Lexer, rests: string[]): boolean =>
  rests.some((rest) => lexer.readPrefix(rest).embedded || LAUNCHER_MESSAGE.test(rest));

/** Whether `rests`, the text after `lastField`, are whole lines of output and not the rest of one kind of message. */
export function areWholeLines(lexer: Lexer, rests: string[], lastField: string): boolean {
  if (hasLineStart(lexer, rests)) return true;
  const labels = rests.flatMap((rest) => lexer.readPrefix(rest).rank ?? []);
  // After a word, as in `step 7:`, a number is usually that word's value.
  if (labels.length > rests.length / 2)
    return (
      !/^[A-Za-z]+:?$/.test(lastField) ||
      (hasDecrease(labels) && labels.includes(0) && new Set(labels).size < labels.length)
    );
  const firstWords = new Set(rests.map((rest) => /^[A-Za-z]{2,}|^[-=*]{3}|^$/.exec(rest)?.[0]));
  return rests.length >= MIN_LINES_FOR_WORDS && firstWords.size >= MIN_DISTINCT_WORDS;
}
