/**
 * In a browser, opening a small file costs more than scanning it. The format of a long series of numbered files,
 * such as one per rank, is therefore detected from a sample, and only the scan opens the other files.
 */
import { groupBy } from '../model/collections.ts';
import { canSeek, type Source } from './source.ts';

export const SAMPLE_FILE_COUNT = 16;
const MIN_SERIES_FILES = 500;
/** The format of a larger file is always detected individually. */
const MAX_PRESUMED_BYTES = 1 << 20;

export const getSeriesName = (name: string): string => name.replace(/\d+/g, '0');

export const groupIntoSeries = (files: Source[]): Source[][] => [
  ...groupBy(files, ({ name }) => getSeriesName(name)).values(),
];

export const getSample = (series: Source[]): Source[] => series.slice(0, SAMPLE_FILE_COUNT);

/** Returns the small files of each long series whose sample consists entirely of uncompressed `textSources`. */
export function findPresumedText(series: Source[][], textSources: Source[]): Set<Source> {
  // A file that was decoded eagerly is seekable too, but its size has changed.
  const plainTextSizes = new Map(textSources.filter(canSeek).map(({ name, blob }) => [name, blob.size]));
  const isPlain = (files: Source[]): boolean =>
    files.length >= MIN_SERIES_FILES &&
    getSample(files).every(({ name, blob }) => plainTextSizes.get(name) === blob.size);
  const isSmall = ({ blob }: Source): boolean => blob.size <= MAX_PRESUMED_BYTES;
  return new Set(series.filter(isPlain).flat().filter(isSmall));
}
