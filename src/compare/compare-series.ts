/** Pairs the series of two runs, and finds the step at which each pair parts. */
import { getMedian } from '../analysis/series/statistics.ts';
import { groupBy } from '../model/collections.ts';
import type { Series } from '../model/series.ts';
import { findFloorIndex } from '../scan/windows.ts';

export interface SeriesPair {
  failed: Series;
  good: Series;
  /** The step from which the values stay apart. Absent if they agree to the end of the shorter run. */
  partingStep?: number;
  /** They are apart from the first step that both runs print. */
  differsFromStart?: boolean;
}

const MAX_PAIRS = 8;
const MIN_APART_POINTS = 3;
const MIN_APART_FRACTION = 0.8;
const MIN_RELATIVE_DIFFERENCE = 0.1;
/** Timings vary between runs by more than computed values do. */
const MIN_RELATIVE_TIME_DIFFERENCE = 0.25;
const NOISE_FACTOR = 4;
const NOISE_RADIUS = 10;
/** A difference of this many tolerances needs no further points to confirm it. */
const DECISIVE_FACTOR = 9;

/** The median distance of the points near `index` from the mean of their neighbours. */
function estimateNoise({ y }: Series, index: number): number {
  const values = y
    .slice(Math.max(0, index - NOISE_RADIUS), index + NOISE_RADIUS)
    .filter((value) => value !== null);
  const distances = values
    .slice(1, -1)
    .map((value, offset) => Math.abs(value - ((values[offset] ?? 0) + (values[offset + 2] ?? 0)) / 2));
  return getMedian(distances) || 0;
}

/** For each step of `failed` within the range of `good`: the difference of their values, in tolerances. */
function measureDistances(failed: Series, good: Series): { step: number; distance: number }[] {
  const finite = good.y.filter((value) => value !== null);
  const range = Math.max(...finite) - Math.min(...finite);
  const isTiming = failed.quantity === 'step-time';
  return failed.x.flatMap((step, index) => {
    if (step < (good.x[0] ?? 0) || step > (good.x.at(-1) ?? 0) || step === failed.x[index + 1]) return [];
    const floor = findFloorIndex(good.x, step);
    const [x0 = 0, x1 = Infinity] = good.x.slice(floor, floor + 2);
    const [y0 = null, y1 = y0] = good.y.slice(floor, floor + 2);
    const value = failed.y[index] ?? null;
    if (y0 === null || y1 === null) return [];
    if (value === null) return { step, distance: Infinity };
    const expected = y0 + ((y1 - y0) * (step - x0)) / (x1 - x0);
    // A value with a large offset, such as an energy, is judged by how much it moves.
    const scale = isTiming
      ? MIN_RELATIVE_TIME_DIFFERENCE * expected
      : MIN_RELATIVE_DIFFERENCE * Math.min(Math.abs(expected), range);
    const interpolationError = step === x0 ? 0 : Math.abs(y1 - y0);
    const tolerance = Math.max(scale, NOISE_FACTOR * estimateNoise(good, floor), interpolationError);
    return { step, distance: value === expected ? 0 : Math.abs(value - expected) / tolerance };
  });
}

function pairSeries(failed: Series, good: Series): SeriesPair {
  const distances = measureDistances(failed, good);
  let partingIndex: number | undefined;
  let apartCount = 0;
  const isDecisive = (distances.at(-1)?.distance ?? 0) > DECISIVE_FACTOR && failed.quantity !== 'step-time';
  for (const [index, { distance }] of [...distances.entries()].reverse()) {
    if (distance > 1) apartCount++;
    if (apartCount < MIN_APART_FRACTION * (distances.length - index) - 1) break;
    const startsRun = distance > 1 && (distances[index + 1]?.distance ?? Infinity) > 1;
    if (startsRun && (isDecisive || apartCount >= MIN_APART_POINTS)) partingIndex = index;
  }
  return {
    failed,
    good,
    ...(partingIndex !== undefined && { partingStep: distances[partingIndex]?.step }),
    ...(partingIndex === 0 && { differsFromStart: true }),
  };
}

/** Pairs that part during the run come first, then those that always differ. Ties keep the failed run's order. */
export function compareSeries(failed: Series[], good: Series[]): SeriesPair[] {
  const getKey = ({ quantity, label, axis }: Series): string => `${axis} ${quantity} ${label}`;
  const goodByKey = groupBy(
    good.filter(({ axis }) => axis === 'step'),
    getKey,
  );
  const getPriority = ({ partingStep, differsFromStart, failed }: SeriesPair): number =>
    (partingStep === undefined ? 0 : differsFromStart ? 2 : 4) - 3 * Number(failed.quantity === 'other');
  return failed
    .flatMap((series) => {
      const other = goodByKey.get(getKey(series))?.shift();
      return other ? pairSeries(series, other) : [];
    })
    .sort((a, b) => getPriority(b) - getPriority(a))
    .slice(0, MAX_PAIRS);
}
