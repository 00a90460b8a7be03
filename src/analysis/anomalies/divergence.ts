/** Finds the step at which a value leaves its range for good. */
import { groupBy } from '../../model/collections.ts';
import type { FieldRole } from '../../rules/progress/roles.ts';
import type { JobSeries } from '../series/job-series.ts';
import type { Stream } from '../series/messages.ts';
import { findMax, getMedian, getQuantile } from '../series/statistics.ts';
import type { Metric, Point } from '../series/tracks.ts';
import { findUnreadRange, formatNumber, isLabelled, isMinority, type Detection } from './detection.ts';

/** How far the last values must exceed the earlier range, if they stay finite. */
const MIN_FINITE_FACTORS = new Map<FieldRole, number>([
  ['courant', 50],
  ['loss', 100],
  ['residual', 1e4],
  ['energy', 1e4],
  ['other', 1e8],
]);
/** A finite value below this is no blow-up, however small the earlier ones were. */
const MIN_FINITE_MAGNITUDE = 20;
const MIN_GROUPED_STEPS = 10;
const BASELINE_POINTS = 20;
const MIN_ONSET_FACTOR = 3;
const MIN_RISE_FACTOR = 1.08;
/** A series must reach this close to the job's last step. */
const MAX_TRAILING_STRIDES = 3;
/** A loss scaler skips steps whose gradient overflows, and a metric of an empty set is NaN. */
const MAY_BE_NAN = /grad|eval|val|test|acc|reward|ratio|std|rate|corr|best/i;

interface Divergence {
  metric: Metric;
  stream: Stream;
  onset: Point;
  lastGood?: Point;
  last: Point;
  firstNan?: Point;
}

/** Goes back from `end` for as long as the values rise or stand above the range of those before them. */
function findOnsetIndex(magnitudes: number[], end: number): number {
  let onset = end;
  while (onset > 1) {
    const value = magnitudes[onset - 1] ?? 0;
    const earlier = magnitudes.slice(Math.max(0, onset - 1 - BASELINE_POINTS), onset - 1);
    const isRising = value > MIN_RISE_FACTOR * (earlier.at(-1) ?? 0) && value > getQuantile(earlier, 0.75);
    if (!isRising && !(value > MIN_ONSET_FACTOR * getMedian(earlier))) {
      // A plateau far above the start is still outside the range.
      const start = magnitudes.slice(0, Math.min(BASELINE_POINTS, onset - 1));
      if (!(value > 100 * Math.max(...start)) || Math.max(...start) === 0) break;
    }
    onset--;
  }
  // A rise that stays within the usual range is noise.
  const usual = Math.max(...magnitudes.slice(Math.max(0, onset - BASELINE_POINTS / 2), onset));
  while (onset < end && (magnitudes[onset] ?? 0) <= usual) onset++;
  return onset;
}

function hasBlownUp({ role }: Metric, magnitudes: number[], onset: number): boolean {
  // The first values of a field that starts from rest are not its range.
  if (onset < (role === 'courant' || role === 'residual' ? 1 : 3)) return false;
  // Training recovers from a single spike.
  if (role === 'loss' && onset === magnitudes.length - 1) return false;
  const range = magnitudes.slice(0, onset).reduce((max, value) => Math.max(max, value), 0);
  const last = magnitudes.at(-1) ?? 0;
  return (
    range > 0 && last >= MIN_FINITE_MAGNITUDE && last > range * (MIN_FINITE_FACTORS.get(role) ?? Infinity)
  );
}

/** Keeps the extreme of each step, where unlabelled ranks or an inner loop print several values. */
function keepStepExtremes(points: Point[]): Point[] {
  const steps = groupBy(points, ({ step }) => step);
  if (steps.size < MIN_GROUPED_STEPS || steps.size === points.length) return points;
  return [...steps.values()].flatMap(
    (group) => findMax(group, ({ value }) => (Number.isNaN(value) ? Infinity : Math.abs(value))) ?? [],
  );
}

function findDivergence(metric: Metric, stream: Stream, points: Point[]): Divergence | undefined {
  const last = points.at(-1);
  if (!last || points.length < 3) return undefined;
  const finiteCount = points.findLastIndex(({ value }) => !Number.isNaN(value)) + 1;
  const finite = points.slice(0, finiteCount).filter(({ value }) => !Number.isNaN(value));
  const magnitudes = finite.map(({ value }) => Math.abs(value));
  const firstNan = points[finiteCount];
  if (firstNan) {
    const isIntermittent = finite.length < finiteCount - 2;
    const isUnclear = metric.role === 'other' || metric.role === 'energy' || !metric.isPerStep;
    if (isIntermittent || MAY_BE_NAN.test(metric.label) || (isUnclear && finite.length < 2)) return undefined;
  } else if (!((magnitudes.at(-1) ?? 0) >= MIN_FINITE_MAGNITUDE) || !metric.isPerStep) return undefined;
  const index = findOnsetIndex(magnitudes, magnitudes.length);
  if (!firstNan && !hasBlownUp(metric, magnitudes, index)) return undefined;
  const onset = finite[index] ?? firstNan;
  return onset && { metric, stream, onset, lastGood: finite[index - 1], last, firstNan };
}

function reachesEnd({ counter, progress, context }: JobSeries, { last, metric }: Divergence): boolean {
  if (metric.isPerStep && counter)
    return (
      (last.step ?? 0) >=
      (progress?.step ?? 0) - MAX_TRAILING_STRIDES * Math.max(counter.stride, (progress?.step ?? 0) / 50)
    );
  return (
    (context.scanResult.files[last.line.file]?.lines ?? 0) - last.line.line < 200 &&
    last.line.position > (counter?.marks.get(counter.mainStream)?.[0]?.line.position ?? 0)
  );
}

/** In a sampled log a rank may have few points, so its peers' first values count towards the range too. */
function findDivergences(metric: Metric): Divergence[] {
  const firstMagnitudes = Array.from(metric.tracks.values(), ([first]) => Math.abs(first?.value ?? 0) || 0);
  const minMagnitude = getQuantile(firstMagnitudes, 0.95) * (MIN_FINITE_FACTORS.get(metric.role) ?? Infinity);
  return [...metric.tracks]
    .flatMap(([stream, points]) => findDivergence(metric, stream, keepStepExtremes(points)) ?? [])
    .filter(({ firstNan, last }) => firstNan ?? Math.abs(last.value) > minMagnitude);
}

/** A NaN spreads to the quantities that depend on it. One that does not is a diagnostic that has no defined value. */
function isUndefinedDiagnostic(
  series: JobSeries,
  { metric, stream, onset, firstNan, lastGood }: Divergence,
): boolean {
  const isUnknown = metric.role === 'other';
  if (onset !== firstNan || (lastGood && !isUnknown)) return false;
  return series.metrics.some(({ role, tracks }) => {
    if (isUnknown ? role === 'other' || !MIN_FINITE_FACTORS.has(role) : role !== metric.role) return false;
    const later = (tracks.get(stream) ?? []).filter(({ line }) => line.position > onset.line.position);
    return (
      later.every(({ value }) => !Number.isNaN(value)) &&
      new Set(later.map(({ value }) => value)).size > (isUnknown ? 0 : 2)
    );
  });
}

export function detectDivergence(series: JobSeries): Detection | undefined {
  const divergences = series.metrics
    .filter(({ role }) => MIN_FINITE_FACTORS.has(role))
    .flatMap(findDivergences)
    .filter((divergence) => reachesEnd(series, divergence) && !isUndefinedDiagnostic(series, divergence));
  // The onset of a known quantity is more reliable than that of an unknown one.
  const known = divergences.filter(({ metric }) => metric.role !== 'other');
  const first = findMax(
    known.length > 0 ? known : divergences,
    ({ onset }) => -(onset.step ?? onset.line.line),
  );
  if (!first) return undefined;
  const { metric, stream, onset, lastGood, last } = first;
  const firstNan = first.firstNan ?? divergences.find((other) => other.firstNan)?.firstNan;
  const earliest = divergences
    .filter((other) => other.metric === metric && other.onset.step === onset.step)
    .map((other) => other.stream);
  const hasSteps = !series.counter?.isInterpolated;
  // A value may be printed before the line that numbers its step.
  const lastGoodStep = lastGood?.step === onset.step ? undefined : lastGood?.step;
  return {
    kind: 'divergence',
    rule: 'anomaly.divergence',
    line: onset.line,
    step: onset.step,
    otherLines: [(firstNan ?? last).line],
    processes: earliest.every(isLabelled) && isMinority(series, earliest, metric.tracks.size) ? earliest : [],
    source: { metric, stream },
    unreadRange: findUnreadRange(series, lastGood?.line, onset.line),
    values: {
      label: metric.label,
      quantity: metric.role,
      lastValue: formatNumber(last.value),
      ...(lastGood && { goodValue: formatNumber(lastGood.value) }),
      ...(hasSteps && lastGoodStep !== undefined && { lastGoodStep: `${lastGoodStep}` }),
      ...(firstNan && { nanLine: `${firstNan.line.line}` }),
    },
  };
}
