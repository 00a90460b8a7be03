import { countRanges, formatRanges, type NumberRange } from '../../../parse/number-ranges.ts';
import { formatCount } from '../../common/format.ts';
import type { Filters } from '../../state/view.ts';
import { CATEGORIES, clipRanges, type GridModel, type Category } from './grid-model.ts';

export const CATEGORY_LABELS: Record<Category, { label: string; description: string }> = {
  culprit: { label: 'Culprit', description: 'where the fault began' },
  victim: { label: 'Victim', description: 'failed or was stopped because of it' },
  other: { label: 'Other', description: 'printed only other lines' },
};

export interface CellDescription {
  text: string;
  /** Selects the lines of the cell's most severe category; undefined for an empty cell. */
  filters?: Filters;
}

export function describeCell(
  { noun, members, silentCount, getLabel }: GridModel,
  span: NumberRange,
): CellDescription {
  const [first, last] = span;
  const unknownLabel = silentCount === undefined ? 'not named' : 'silent';
  const present = CATEGORIES.map((category) => ({
    category,
    ranges: clipRanges(members[category], span),
  })).filter(({ ranges }) => ranges.length > 0);
  const mostSevere = present[0]?.ranges;
  const filters =
    mostSevere?.[0] &&
    (noun === 'rank' ? { ranks: formatRanges(mostSevere) } : { host: getLabel(mostSevere[0][0]) });
  const title = noun === 'rank' ? 'Rank' : 'Host';
  if (first === last) {
    const category = present[0]?.category;
    return { text: `${title} ${getLabel(first)}: ${category ?? unknownLabel}`, filters };
  }
  const parts = present.map(({ category, ranges }) => {
    const count = countRanges(ranges);
    return count === 1 && ranges[0]
      ? `1 ${category} (${getLabel(ranges[0][0])})`
      : `${formatCount(count)} ${category}s`;
  });
  const unknownCount = last - first + 1 - countRanges(present.flatMap(({ ranges }) => ranges));
  if (unknownCount > 0) parts.push(`${formatCount(unknownCount)} ${unknownLabel}`);
  return { text: `${title}s ${getLabel(first)} to ${getLabel(last)}: ${parts.join(', ')}`, filters };
}
