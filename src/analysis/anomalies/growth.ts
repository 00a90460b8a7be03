/** Finds memory, or time per step, that rises without levelling off. */
import type { JobSeries } from '../series/job-series.ts';
import type { Stream } from '../series/messages.ts';
import { findMax, getMedian } from '../series/statistics.ts';
import type { Metric, Point } from '../series/tracks.ts';
import { formatNumber, isLabelled, type Detection } from './detection.ts';

const SEGMENT_COUNT = 5;
const MIN_MEMORY_POINTS = 8;
const MIN_TIME_POINTS = 15;
const MIN_MEMORY_FACTOR = 1.25;
const MIN_TIME_FACTOR = 2;
/** Each of the last segments must rise at this fraction of the mean rate. */
const MIN_RATE_FRACTION = 0.4;
const MIN_RISING_SEGMENTS = 3;
const MIN_GROWTH_BYTES = 32 << 20;
/** Without a unit, a memory value this small is not in bytes. */
const MIN_BYTES = 1 << 20;

interface Growth {
  metric: Metric;
  stream: Stream;
  onset: Point;
  first: number;
  last: number;
  /** Per step, or per line where there are no steps. */
  rate: number;
}

const isMemoryMetric = ({ role }: Metric): boolean => role === 'memory' || role === 'free-memory';
const getX = ({ step, line }: Point): number => step ?? line.line;

/** Segments have equal extent in steps, since the samples are denser at both ends of a log. */
function splitIntoSegments(points: Point[]): Point[][] {
  const start = getX(points[0] as Point);
  const extent = getX(points.at(-1) as Point) - start + 1;
  const segments = Array.from({ length: SEGMENT_COUNT }, (): Point[] => []);
  for (const point of points)
    segments[Math.floor(((getX(point) - start) / extent) * SEGMENT_COUNT)]?.push(point);
  return segments;
}

function findGrowth(metric: Metric, stream: Stream, allPoints: Point[]): Growth | undefined {
  const isMemory = isMemoryMetric(metric);
  const points = (metric.role === 'free-memory' ? convertToUsage(allPoints) : allPoints).filter(
    ({ value, step }) => value > 0 && (step !== undefined || !metric.isPerStep),
  );
  if (points.length < (isMemory ? MIN_MEMORY_POINTS : MIN_TIME_POINTS)) return undefined;
  const segments = splitIntoSegments(points);
  const levels = segments.map((segment) => ({
    x: getMedian(segment.map(getX)),
    y: getMedian(segment.map(({ value }) => value)),
  }));
  const getRate = (from: number, to: number): number =>
    ((levels[to]?.y ?? NaN) - (levels[from]?.y ?? NaN)) / ((levels[to]?.x ?? NaN) - (levels[from]?.x ?? NaN));
  const lastIndex = SEGMENT_COUNT - 1;
  const [first = NaN, last = NaN] = [levels[0]?.y, levels[lastIndex]?.y];
  if (!(last >= first * (isMemory ? MIN_MEMORY_FACTOR : MIN_TIME_FACTOR))) return undefined;
  if (isMemory && first >= MIN_BYTES && last - first < MIN_GROWTH_BYTES) return undefined;
  let start = lastIndex;
  while (getRate(start - 1, start) >= MIN_RATE_FRACTION * getRate(0, lastIndex)) start--;
  if (lastIndex - start < MIN_RISING_SEGMENTS - Number(isMemory)) return undefined;
  const base = start === 0 ? 0 : (levels[start - 1]?.y ?? 0) * 1.01;
  const onset = points[points.findLastIndex(({ value }) => value <= base) + 1];
  const rate = getRate(Math.min(start + 1, lastIndex - 1), lastIndex);
  return onset && { metric, stream, onset, first: onset.value, last: points.at(-1)?.value ?? last, rate };
}

/** Mirrors the free memory, so that a fall by half is a rise by `MIN_MEMORY_FACTOR`. */
function convertToUsage(points: Point[]): Point[] {
  const ceiling = (1 + 0.5 / (MIN_MEMORY_FACTOR - 1)) * (points[0]?.value ?? NaN);
  return points.map((point) => ({ ...point, value: ceiling - point.value }));
}

function createDetection(growths: Growth[]): Detection | undefined {
  const fastest = findMax(growths, ({ last, first }) => last / first);
  if (!fastest) return undefined;
  const { metric, stream, onset, first, last, rate } = fastest;
  const growing = growths
    .filter((growth) => growth.metric === metric && growth.rate > rate / 3)
    .sort((a, b) => b.rate - a.rate);
  const isBytes = isMemoryMetric(metric) && first >= MIN_BYTES;
  const format = (value: number): string => (isBytes ? `${Math.round(value)}` : formatNumber(value));
  return {
    kind: 'growth',
    rule: isMemoryMetric(metric) ? 'anomaly.memory-growth' : 'anomaly.step-time-growth',
    line: onset.line,
    step: onset.step,
    otherLines: metric.tracks
      .get(stream)
      ?.slice(-1)
      .map(({ line }) => line),
    processes:
      growing.length <= metric.tracks.size / 2
        ? growing.map((growth) => growth.stream).filter(isLabelled)
        : [],
    source: { metric, stream },
    values: {
      ...(metric.role !== 'free-memory' &&
        (isBytes
          ? { firstBytes: format(first), lastBytes: format(last) }
          : { firstValue: format(first), lastValue: format(last) })),
      ...(onset.step !== undefined && { [isBytes ? 'bytesPerStep' : 'risePerStep']: format(rate) }),
    },
  };
}

export function detectGrowth({ metrics, stepTime }: JobSeries): Detection[] {
  const usage = metrics.filter(
    ({ role, isPerStep, label }) =>
      role === 'memory' && (isPerStep || /rss|hwm|resident|us(?:ed|age)/i.test(label)),
  );
  // Beside the memory in use, a total of allocations is cumulative.
  const current = usage.filter(({ label }) => usage.length === 1 || !/total.?alloc/i.test(label));
  const memory =
    current.length > 0
      ? current
      : metrics.filter(({ role, isPerStep }) => role === 'free-memory' && isPerStep);
  return [memory, stepTime ? [stepTime] : []].flatMap(
    (group) =>
      createDetection(
        group.flatMap((metric) =>
          [...metric.tracks].flatMap(([stream, points]) => findGrowth(metric, stream, points) ?? []),
        ),
      ) ?? [],
  );
}
