/** Finds processes that are consistently slower than their peers, and the step from which all were slower. */
import type { JobSeries } from '../series/job-series.ts';
import { findMax, getMedian, getQuantile } from '../series/statistics.ts';
import type { Metric, Point } from '../series/tracks.ts';
import {
  findUnreadRange,
  formatNumber,
  isLabelled,
  isMinority,
  MIN_PEERS,
  type Detection,
} from './detection.ts';

const MIN_PEER_FACTOR = 1.3;
/** Rank 0 often has extra work. */
const MIN_RANK_0_FACTOR = 2;
const MIN_PEER_POINTS = 4;
/** Shorter times are dominated by noise and by the resolution of the output. */
const MIN_SECONDS = 0.005;
const MIN_CHANGE_FACTOR = 1.6;
const MIN_CHANGE_POINTS = 8;
const MIN_SLOW_FRACTION = 0.1;
const MIN_CONSISTENCY = 0.9;
const NOT_COMPUTATION = /\b(?:io|i\/o|read|write|load|data|output|sav)/i;

/** Returns the index from which nearly all `values` exceed `threshold` and before which few do. */
function findChangeIndex(values: number[], threshold: number): number {
  let [bestIndex, bestScore, score] = [values.length, 0, 0];
  for (let index = values.length - 1; index >= 0; index--) {
    score += (values[index] ?? 0) > threshold ? 1 : -1;
    if (score > bestScore) [bestIndex, bestScore] = [index, score];
  }
  return bestIndex;
}

function compareWithPeers(series: JobSeries, metric: Metric): Detection | undefined {
  const isRate = metric.role === 'rate' || metric.role === 'step-rate';
  const tracks = [...metric.tracks]
    .filter(([stream, points]) => isLabelled(stream) && points.length >= MIN_PEER_POINTS)
    .map(([stream, points]) => {
      const costs = points.map(({ value }) => (isRate ? 1 / value : value));
      // The later part, so that a process that turned slow during the run is found too.
      const recent = costs.slice(-Math.max(MIN_PEER_POINTS, Math.ceil(costs.length / 3)));
      return {
        stream,
        points,
        costs,
        median: getMedian(recent),
        low: getQuantile(recent, 0.15),
        high: getQuantile(recent, 0.75),
      };
    });
  const usual = getMedian(tracks.map(({ median }) => median));
  if (tracks.length < MIN_PEERS || !(usual > (isRate ? 0 : MIN_SECONDS))) return undefined;
  const slow = tracks
    .filter(({ median }) => median >= usual * MIN_PEER_FACTOR)
    .sort((a, b) => b.median - a.median);
  const [slowest] = slow;
  if (
    !slowest ||
    !Number.isFinite(slowest.median) ||
    !isMinority(
      series,
      slow.map(({ stream }) => stream),
      tracks.length,
    )
  )
    return undefined;
  if (slow.length === 1 && slowest.stream.rank === 0 && slowest.median < usual * MIN_RANK_0_FACTOR)
    return undefined;
  // A gap must separate them from their peers: an uneven decomposition gives a continuous spread.
  const peers = tracks.filter(({ median }) => median < usual * MIN_PEER_FACTOR);
  const peerLimit = Math.max(
    getQuantile(
      peers.map(({ median }) => median),
      0.9,
    ) * 1.15,
    getMedian(peers.map(({ high }) => high)),
  );
  if (slow.some(({ median }) => median <= peerLimit) || slowest.low <= peerLimit) return undefined;
  const onset = slowest.points[findChangeIndex(slowest.costs, Math.sqrt(usual * slowest.median))] as Point;
  return {
    kind: 'slowdown',
    rule: 'anomaly.slow-process',
    line: onset.line,
    step: onset.step,
    processes: slow.map(({ stream }) => stream),
    source: { metric, stream: slowest.stream },
    values: { factor: formatNumber(slowest.median / usual), label: metric.label },
  };
}

export function detectSlowProcesses(series: JobSeries): Detection | undefined {
  const detections = series.metrics
    .filter(
      ({ role, label, isPerStep }) =>
        isPerStep &&
        ['step-time', 'duration', 'rate', 'step-rate'].includes(role) &&
        !NOT_COMPUTATION.test(label),
    )
    .flatMap((metric) => compareWithPeers(series, metric) ?? []);
  return findMax(detections, ({ values }) => Number(values.factor));
}

export function detectSlowPhase(series: JobSeries): Detection | undefined {
  const { stepTime, counter, metrics } = series;
  const metric = stepTime ?? metrics.find(({ role, isPerStep }) => role === 'rate' && isPerStep);
  const points = counter && metric?.tracks.get(counter.mainStream);
  if (!points || !metric || points.length < 2 * MIN_CHANGE_POINTS) return undefined;
  const values = points.map(({ value }) => (stepTime ? value : 1 / value));
  const [early, late] = [
    getMedian(values.slice(0, 2 * MIN_CHANGE_POINTS - 1)),
    getMedian(values.slice(-MIN_CHANGE_POINTS)),
  ];
  const threshold = Math.sqrt(early * late);
  const index = findChangeIndex(values, threshold);
  const [before, after, onset] = [values.slice(0, index), values.slice(index), points[index]];
  if (!onset || Math.min(before.length, after.length) < MIN_CHANGE_POINTS) return undefined;
  const [firstStep = 0, lastStep = 0] = [points[0]?.step, points.at(-1)?.step];
  const slowFraction = (lastStep - (onset.step ?? 0)) / (lastStep - firstStep);
  const [fast, slow] = [getMedian(before), getMedian(after)];
  const isSeparated =
    getQuantile(before, MIN_CONSISTENCY) <= threshold && getQuantile(after, 1 - MIN_CONSISTENCY) > threshold;
  // A short fast phase at the start is warm-up.
  const isLasting = slowFraction >= MIN_SLOW_FRACTION && slowFraction <= 1 - MIN_SLOW_FRACTION;
  if (
    !isSeparated ||
    !isLasting ||
    !Number.isFinite(slow) ||
    (stepTime && fast < MIN_SECONDS) ||
    slow < fast * MIN_CHANGE_FACTOR
  )
    return undefined;
  return {
    kind: 'slowdown',
    rule: 'anomaly.slow-phase',
    line: onset.line,
    step: onset.step,
    processes: [],
    source: { metric, stream: counter.mainStream },
    unreadRange: findUnreadRange(series, points[index - 2]?.line, onset.line),
    values: {
      factor: formatNumber(slow / fast),
      ...(stepTime && { firstValue: formatNumber(fast), lastValue: formatNumber(slow) }),
    },
  };
}
