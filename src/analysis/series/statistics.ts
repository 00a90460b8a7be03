/** Order statistics, which a few extreme steps do not move. */

/** NaN for no values. */
export function getQuantile(values: number[], fraction: number): number {
  return Float64Array.from(values).sort()[Math.round((values.length - 1) * fraction - 0.01)] ?? NaN;
}

export const getMedian = (values: number[]): number => getQuantile(values, 0.5);

/** The first of the items with the highest score. */
export function findMax<Item>(items: Iterable<Item>, getScore: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = getScore(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

export const mapPairs = <Item, Result>(
  items: Item[],
  transform: (previous: Item, next: Item) => Result,
): Result[] => items.slice(1).map((next, index) => transform(items[index] as Item, next));

export const roundSignificant = (value: number, digits = 3): number => Number(value.toPrecision(digits));
