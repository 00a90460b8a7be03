/** Decides what the numbers at the starts of a file's lines are: line numbers, test numbers or ranks. */
import { BLANKS, DIGITS, RANK, WORD } from './pattern.ts';

/** What only a launcher or a test driver prints, so a number before it is no rank. */
export const LAUNCHER_MESSAGE =
  /^(?:Test command:|Test timeout|mpi(?:run|exec)\S* (?:noticed|detected|has exited|was unable)|Primary job|= +BAD TERM|srun: |[\d.]+s: (?:flux|job\.))/;

const NUMBERED = /^\s*(\d{1,9}):(?!\d\d:\d\d)(.*)/;
const DOUBLE_LABEL = /^\s*(\d+:|\[\d+\]|\[\d+,\d+\]<std)(?:(?:out|err)>:)? *(\d+):(?: |$)/;
const MIN_FRACTION = 0.6;

export const hasDecrease = (numbers: number[]): boolean =>
  numbers.some((number, index) => number < (numbers[index - 1] ?? 0));

/** Under nested launchers each inner label belongs to one outer label. Unlike an iteration, it also decreases. */
function findOuterLabel(lines: string[]): string | undefined {
  const pairs = lines.map((line) => DOUBLE_LABEL.exec(line)).filter((match) => match !== null);
  const outerByInner = new Map(pairs.map(([, outer, inner]) => [inner, outer]));
  const inners = pairs.map(([, , inner]) => Number(inner));
  const isNested =
    pairs.length >= MIN_FRACTION * lines.length &&
    pairs.every(([, outer, inner]) => outerByInner.get(inner) === outer) &&
    pairs.some(([, outer = '', inner]) => /\d+(?=\D*$)/.exec(outer)?.[0] !== inner) &&
    hasDecrease(inners) &&
    // A counter that restarts still mostly advances by one, and on every line.
    inners.filter((inner, index) => inner - 1 === inners[index - 1]).length < 0.8 * inners.length;
  return isNested ? pairs[0]?.[1]?.replace(/\d+/g, DIGITS).replace('<std', `<${WORD}>:`) : undefined;
}

/** `cat -n` and `nl` number all lines. A table's first column is followed by more numbers. */
function isNumberedByCat(lines: string[]): boolean {
  const numbers = lines.map((line) => Number(/^\d+(?=\t)/.exec(line)?.[0]));
  const textCount = lines.filter((line) => /[A-Za-z]{3}/.test(line)).length;
  return textCount > lines.length / 4 && numbers.every((number, index) => number > (numbers[index - 1] ?? 0));
}

/** Returns the pattern of a leading number that the prefix forms would misread or miss. */
export function learnNumberPattern(lines: string[]): string | undefined {
  const outerLabel = findOuterLabel(lines);
  if (outerLabel) return BLANKS + outerLabel;
  if (isNumberedByCat(lines)) return `${BLANKS}${DIGITS}\t`;
  const numbered = lines.map((line) => NUMBERED.exec(line)).filter((match) => match !== null);
  if (numbered.length < Math.max(2, MIN_FRACTION * lines.length)) return undefined;
  const foreign = new Set(
    numbered.flatMap(([, number, rest = '']) => (LAUNCHER_MESSAGE.test(rest.trimStart()) ? number : [])),
  );
  if (numbered.every(([, number]) => foreign.has(number))) return `${BLANKS}${DIGITS}:`;
  if (numbered.every(([, , rest = '']) => /^(?:\s|$)/.test(rest))) return undefined;
  const numbers = numbered.map(([, number]) => Number(number));
  // `grep -n` prints no line twice, and no line 0.
  const isRank = numbers.includes(0) || new Set(numbers).size < numbers.length;
  return `${BLANKS}${isRank ? RANK : DIGITS}:`;
}
