/** A job's ranks or hosts as indexed members with a category, stored as ranges to bound memory. */
import type { ProcessSummary } from '../../../model/diagnosis.ts';
import { unfoldHosts } from '../../../parse/host-list.ts';
import { countRanges, parseRanges, toRanges, type NumberRange } from '../../../parse/number-ranges.ts';

/** In descending severity. */
export const CATEGORIES = ['culprit', 'victim', 'other'] as const;
export type Category = (typeof CATEGORIES)[number];

export interface GridModel {
  noun: 'rank' | 'host';
  size: number;
  /** Sorted index ranges. An index that is in no category is unknown. */
  members: Record<Category, NumberRange[]>;
  /** Number of ranks without output. Set only if the world size is known and no rank list is truncated. */
  silentCount?: number;
  getLabel: (index: number) => string;
}

const MAX_HOSTS = 131_072;
const MAX_RANKS = 2 ** 32;

export const mapCategories = <Value>(getValue: (category: Category) => Value): Record<Category, Value> => ({
  culprit: getValue('culprit'),
  victim: getValue('victim'),
  other: getValue('other'),
});

/** Returns the intersection of `ranges` with the inclusive range `[first, last]`. */
export function clipRanges(ranges: NumberRange[], [first, last]: NumberRange): NumberRange[] {
  return ranges
    .filter(([from, to]) => to >= first && from <= last)
    .map(([from, to]) => [Math.max(from, first), Math.min(to, last)]);
}

export function createRankGrid(groups: ProcessSummary['ranks'], worldSize?: string): GridModel {
  const members = mapCategories((category) =>
    clipRanges(parseRanges(groups[category].folded), [0, MAX_RANKS - 1]),
  );
  const observedSize = Math.max(...CATEGORIES.map((category) => (members[category].at(-1)?.[1] ?? -1) + 1));
  const declaredSize = /^\d{1,9}$/.test(worldSize ?? '') ? Number(worldSize) : 0;
  const observedCount = CATEGORIES.reduce((sum, category) => sum + groups[category].count, 0);
  const listedCount = CATEGORIES.reduce((sum, category) => sum + countRanges(members[category]), 0);
  const silentCount =
    declaredSize > 0 && declaredSize >= observedSize && listedCount === observedCount
      ? declaredSize - observedCount
      : undefined;
  return { noun: 'rank', size: Math.max(observedSize, declaredSize), members, silentCount, getLabel: String };
}

export function createHostGrid(groups: ProcessSummary['hosts']): GridModel {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const hosts = CATEGORIES.flatMap((category) =>
    unfoldHosts(groups[category].folded, MAX_HOSTS).map((name) => ({ name, category })),
  ).sort((a, b) => compare(a.name, b.name));
  return {
    noun: 'host',
    size: hosts.length,
    members: mapCategories((targetCategory) =>
      toRanges(hosts.flatMap(({ category }, index) => (category === targetCategory ? index : []))),
    ),
    getLabel: (index) => hosts[index]?.name ?? '',
  };
}
