/** The stored form of the job's series: downsampled for plots. */
import type { SeriesAnalysis } from '../analysis/anomalies/anomalies.ts';
import type { Detection } from '../analysis/anomalies/detection.ts';
import { getLocation } from '../analysis/evidence.ts';
import type { JobSeries } from '../analysis/series/job-series.ts';
import { getSecondsPerStep } from '../analysis/series/progress.ts';
import { findMax, roundSignificant } from '../analysis/series/statistics.ts';
import type { Point } from '../analysis/series/tracks.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import {
  QUANTITIES,
  type KeyPlot,
  type RankProgress,
  type Series,
  type SeriesDetails,
  type StepTimeline,
} from '../model/series.ts';

type Source = NonNullable<Detection['source']>;

const MAX_SERIES = 24;
const MAX_POINTS = 600;
const MAX_KEY_POINTS = 40;
const MAX_RANKS = 2048;
const MAX_KEY_RANKS = 12;
const MAX_CHECKPOINTS = 200;
const MIN_POINTS = 3;

/** Keeps both ends, the points around `onset`, and the extremes of each of a number of equal intervals. */
function downsample(points: Point[], maxCount: number, onset?: Detection): Point[] {
  if (points.length <= maxCount) return points;
  const onsetIndex = points.findIndex(({ line }) => line === onset?.line);
  const nanIndex = points.findLastIndex(({ value }) => !Number.isNaN(value)) + 1;
  const kept = new Set([
    points[0],
    points.at(-1),
    points[nanIndex - 1],
    points[nanIndex],
    ...(onsetIndex < 0 ? [] : points.slice(Math.max(0, onsetIndex - 1), onsetIndex + 3)),
  ]);
  const firstLine = points[0]?.line.line ?? 0;
  const intervalLines =
    ((points.at(-1)?.line.line ?? 0) - firstLine + 1) / Math.floor((maxCount - kept.size) / 2);
  const extremes = new Map<number, [min: Point, max: Point]>();
  for (const point of points) {
    const interval = Math.floor((point.line.line - firstLine) / intervalLines);
    const [min, max] = extremes.get(interval) ?? [point, point];
    extremes.set(interval, [point.value < min.value ? point : min, point.value > max.value ? point : max]);
  }
  for (const point of [...extremes.values()].flat()) kept.add(point);
  return points.filter((point) => kept.has(point));
}

function createSeries(
  { context, text, getHost }: JobSeries,
  { metric, stream }: Source,
  id: number,
  maxCount: number,
  onset?: Detection,
): Series {
  const all = (metric.tracks.get(stream) ?? []).filter(({ step }) => step !== undefined || !metric.isPerStep);
  const points = downsample(all, maxCount, onset);
  const host = getHost(stream);
  return {
    id,
    label: metric.label,
    quantity:
      metric.role === 'duration'
        ? 'step-time'
        : (QUANTITIES.find((quantity) => quantity === metric.role) ?? 'other'),
    file: context.files[stream.file]?.name ?? '',
    ...(stream.rank !== undefined && { rank: stream.rank }),
    ...(host && { host }),
    axis: metric.isPerStep ? 'step' : 'line',
    x: points.map(({ step = 0, line }) => (metric.isPerStep ? step : line.line)),
    y: points.map(({ value }) =>
      Math.abs(value) < 1e308 ? roundSignificant(value, maxCount > MAX_KEY_POINTS ? 7 : 3) + 0 : null,
    ),
    lines: points.map(({ line }) => line.line),
    isSampled: points.length < all.length || !text.isWholeFile(stream.file),
  };
}

/** The ranks of `anomalies` and an even sample of the others. */
function listRanks({ series, anomalies }: SeriesAnalysis, maxCount: number): RankProgress[] {
  const { counter, context, getHost, stepTime } = series;
  const slowMetric = anomalies.find(({ anomaly }) => anomaly.rule === 'anomaly.slow-process')?.detection
    .source?.metric;
  const timeMetric = slowMetric?.role === 'duration' ? slowMetric : stepTime;
  const oddRanks = new Set(anomalies.flatMap(({ anomaly }) => anomaly.ranks).slice(0, maxCount / 2));
  const streams = [...(counter?.marks ?? [])]
    .filter(([{ rank }]) => rank !== undefined)
    .sort(([a], [b]) => (a.rank ?? 0) - (b.rank ?? 0));
  const stride = streams.length > maxCount ? Math.ceil(streams.length / (maxCount - oddRanks.size)) : 1;
  return streams.flatMap(([stream, marks], index) => {
    const [last, rank = 0] = [marks.at(-1), stream.rank];
    if (!last || (index % stride > 0 && !oddRanks.has(rank)) || !series.showsLastStep(stream, last))
      return [];
    const [host, secondsPerStep] = [getHost(stream), getSecondsPerStep(timeMetric?.tracks.get(stream))];
    return {
      rank,
      ...(host && { host }),
      step: last.step,
      ...(secondsPerStep && { secondsPerStep }),
      ...getLocation(context, last.line),
    };
  });
}

/** The series of anomaly `index` has that index as its id. */
export function summarizeSeries(
  analysis: SeriesAnalysis,
): Pick<Diagnosis, 'progress' | 'anomalies' | 'plot'> {
  const { series, anomalies } = analysis;
  const [plot] = anomalies.flatMap(({ detection, anomaly }, id): KeyPlot[] => {
    const ranks =
      anomaly.rule === 'anomaly.stalled-process' || anomaly.rule === 'anomaly.slow-process'
        ? listRanks(analysis, MAX_KEY_RANKS)
        : [];
    if (ranks.length > 0) return [{ ranks }];
    return detection.source
      ? [{ series: createSeries(series, detection.source, id, MAX_KEY_POINTS, detection) }]
      : [];
  });
  return {
    ...(series.progress && { progress: series.progress }),
    anomalies: anomalies.map(({ anomaly, detection }, id) =>
      detection.source ? { ...anomaly, series: id } : anomaly,
    ),
    ...(plot && { plot }),
  };
}

function createTimeline({ counter, stepTime }: JobSeries): StepTimeline | undefined {
  if (!counter) return undefined;
  const firstStep = counter.marks.get(counter.mainStream)?.[0]?.step ?? 0;
  let last = { step: firstStep, seconds: 0 };
  const entries = [last];
  for (const { step = -Infinity, value } of stepTime?.tracks.get(counter.mainStream) ?? []) {
    const seconds = last.seconds + value * (step - last.step);
    if (step > last.step && value >= 0 && Number.isFinite(seconds)) entries.push((last = { step, seconds }));
  }
  if (entries.length < MIN_POINTS || last.seconds === 0) return undefined;
  const stride = Math.ceil(entries.length / MAX_POINTS);
  const kept = entries.filter((entry, index) => index % stride === 0 || entry === last);
  return {
    steps: kept.map(({ step }) => step),
    seconds: kept.map(({ seconds }) => roundSignificant(seconds, 7)),
  };
}

export function createSeriesDetails(analysis: SeriesAnalysis): SeriesDetails | undefined {
  const { series, anomalies } = analysis;
  const anomalous = anomalies.flatMap(({ detection }, id) =>
    detection.source ? createSeries(series, detection.source, id, MAX_POINTS, detection) : [],
  );
  const others = series.metrics
    .filter(
      (metric) =>
        metric.role !== 'setting' &&
        (metric.role !== 'other' || /\p{L}/u.test(metric.label)) &&
        metric.role !== 'elapsed' &&
        metric.isPerStep &&
        !anomalies.some(({ detection }) => detection.source?.metric === metric),
    )
    .sort((a, b) => Number(a.role === 'other') - Number(b.role === 'other'))
    .flatMap((metric) => {
      const [stream, points = []] = findMax(metric.tracks, ([, { length }]) => length) ?? [];
      return stream && points.length >= MIN_POINTS && points.some(({ value }) => value !== points[0]?.value)
        ? { metric, stream }
        : [];
    })
    .slice(0, MAX_SERIES - anomalous.length)
    .map((source, index) => createSeries(series, source, anomalies.length + index, MAX_POINTS));
  const ranks = listRanks(analysis, MAX_RANKS);
  if (anomalous.length + others.length + ranks.length === 0) return undefined;
  const rankCount = new Set([...(series.counter?.marks.keys() ?? [])].flatMap(({ rank }) => rank ?? [])).size;
  const timeline = createTimeline(series);
  return {
    series: [...anomalous, ...others],
    ranks,
    rankCount,
    checkpoints: series.checkpoints.slice(-MAX_CHECKPOINTS),
    ...(timeline && { timeline }),
  };
}
