/** Matches the messages of two runs whose templates differ. */
import { groupBy } from '../model/collections.ts';
import { listKeys, listMarks, type Outline, type OutlineLine } from './outline.ts';

/** The first four words, which precede a random id; and the text after a logger's prefix, which one run may lack. */
const INVARIANT_PARTS = [/^((?:\S+ ){3}\S+)/, /^(?:.*(?: -|\]) )?(\p{L}+ .*)/u];
const MIN_SHARED_WORD_FRACTION = 0.7;

/** Another version of a program may print further fields in its step line. */
function shareMostWords(a: OutlineLine, b: OutlineLine): boolean {
  const listWords = ({ text = '' }: OutlineLine): Set<string> => new Set(text.match(/\p{L}{2,}/gu));
  const [aWords, bWords] = [listWords(a), listWords(b)];
  const sharedCount = [...aWords].filter((word) => bWords.has(word)).length;
  return sharedCount > 1 && sharedCount >= MIN_SHARED_WORD_FRACTION * Math.min(aWords.size, bWords.size);
}

/** The first line of each message of `own` that `other` lacks. */
function listUnsharedMessages(own: Outline, other: Outline): OutlineLine[] {
  const otherKeys = listKeys(other);
  return [...groupBy(own.lines, ({ key }) => key).values()].flatMap(([line]) =>
    line && !otherKeys.has(line.key) ? line : [],
  );
}

/** Gives a message of `failed` the key of the only message of `good` that reads alike. */
export function unifyKeys(failed: Outline, good: Outline): Outline {
  const [messages, goodMessages] = [listUnsharedMessages(failed, good), listUnsharedMessages(good, failed)];
  const goodKeys = new Map<number, number>();
  for (const pattern of INVARIANT_PARTS) {
    const getPart = ({ text = '' }: OutlineLine): string =>
      pattern.exec(text.replace(/\d+/g, '0'))?.[1] ?? '';
    const goodByPart = groupBy(goodMessages, getPart);
    for (const [part, [line, ...others]] of groupBy(messages, getPart)) {
      const [goodLine, ...goodOthers] = goodByPart.get(part) ?? [];
      if (part && line && goodLine && others.length + goodOthers.length === 0)
        goodKeys.set(line.key, goodLine.key);
    }
  }
  const [mark, goodMark] = [listMarks(failed).at(-1), listMarks(good).at(-1)];
  if (mark && goodMark && !listKeys(good).has(mark.key) && shareMostWords(mark, goodMark))
    goodKeys.set(mark.key, goodMark.key);
  return {
    ...failed,
    lines: failed.lines.map((line) => ({ ...line, key: goodKeys.get(line.key) ?? line.key })),
  };
}
