/** Sets of whole numbers as launchers print them: `0-3,7`. */

export type NumberRange = [first: number, last: number];

/** Sorted and merged. Ranges stay ranges, so `0-2147483647` costs nothing. */
export function mergeRanges(ranges: NumberRange[]): NumberRange[] {
  const merged: NumberRange[] = [];
  for (const [first, last] of [...ranges].sort((a, b) => a[0] - b[0])) {
    const previous = merged[merged.length - 1];
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

export function toRanges(numbers: Iterable<number>): NumberRange[] {
  const ranges: NumberRange[] = [];
  for (const number of Float64Array.from(numbers).sort()) {
    const previous = ranges[ranges.length - 1];
    if (previous && number <= previous[1] + 1) previous[1] = number;
    else ranges.push([number, number]);
  }
  return ranges;
}

export function parseRanges(text: string): NumberRange[] {
  const ranges = Array.from(text.matchAll(/(\d+)(?:-(\d+))?/g), ([, first, last]): NumberRange => [
    Number(first),
    Number(last ?? first),
  ]);
  return mergeRanges(ranges.filter(([first, last]) => first <= last && Number.isSafeInteger(last)));
}

export function formatRanges(ranges: NumberRange[], width = 0): string {
  const padNumber = (number: number): string => String(number).padStart(width, '0');
  return ranges
    .map(([first, last]) => (first === last ? padNumber(first) : `${padNumber(first)}-${padNumber(last)}`))
    .join(',');
}

export function countRanges(ranges: NumberRange[]): number {
  return ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}

/** The first `limit` members. */
export function expandRanges(ranges: NumberRange[], limit: number): number[] {
  const numbers: number[] = [];
  for (const [first, last] of ranges) {
    for (let number = first; number <= last && numbers.length < limit; number++) numbers.push(number);
  }
  return numbers;
}

/** `3`, `3 and 7`, `3, 7 and 9`. */
export const formatNumberList = (numbers: number[]): string =>
  numbers.join(', ').replace(/, (?=\d+$)/, ' and ');
