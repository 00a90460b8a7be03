/** Measures the time between the last step and the kill, and compares it with the usual step. */
import { getFullText } from '../provenance/classify.ts';
import { parseDuration } from '../../parse/durations.ts';
import type { Line } from '../../parse/line.ts';
import { getElapsedSeconds, parseStamp, type LineTime } from '../../parse/times.ts';
import type { StepCounter, StepMark } from '../series/counter.ts';
import type { JobSeries } from '../series/job-series.ts';
import { findLastMark, getSecondsPerStep } from '../series/progress.ts';
import { getMedian, mapPairs } from '../series/statistics.ts';
import { parseWallTime } from '../series/tracks.ts';
import { endsAtBlockBoundary } from './detection.ts';

const MIN_SILENCE_SECONDS = 120;
const MIN_SILENCE_FACTOR = 10;
/** The longest earlier pause may be a checkpoint or an evaluation, which can recur. */
const MIN_PAUSE_FACTOR = 3;
/** A larger gap more likely comes from two runs. */
const MAX_SILENCE_SECONDS = 7 * 86400;
const MAX_RECENT_LINES = 200;
const MAX_BUFFER_BYTES = 8192;
const HOUR_SECONDS = 3600;
const DAY_MS = 86_400_000;
/** In hours: the whole ones, and those of Newfoundland, Iran, India and central Australia. */
const ZONE_OFFSETS = [...Array.from({ length: 14 }, (_, index) => index + 1), 2.5, 3.5, 5.5, 9.5, 10.5];

export interface Silence {
  seconds: number;
  /** False if output goes on until the kill. */
  isLong: boolean;
  /** Only one of the two stamps has a date or a time zone. */
  isApproximate?: boolean;
}

/** Gives `killTime` the form of the steps' stamps, of which `firstTime` is the first. */
function alignKillTime(killTime: LineTime, firstTime: LineTime): LineTime {
  // A bare clock that starts in the first hour may be the elapsed time.
  const isTimeOfDay = !firstTime.hasDate && firstTime.milliseconds >= HOUR_SECONDS * 1000;
  return isTimeOfDay
    ? { ...firstTime, milliseconds: killTime.milliseconds % DAY_MS }
    : { ...killTime, hasZone: firstTime.hasZone };
}

/** The longest interval that a running job may show, where `gaps` are the earlier intervals in seconds. */
function estimateMaxGap(gaps: number[]): number {
  // Each level of a refinement takes a multiple of the time of the one before.
  const ratios =
    gaps.length > 2 ? mapPairs(gaps.slice(-3), (previous, next) => next / (previous || Infinity)) : [1];
  return Math.max(...gaps, (gaps.at(-1) ?? 0) * Math.min(...ratios));
}

/** The number of printed steps that a killed program may have lost with its output buffer. */
function countBufferedSteps({ context }: JobSeries, marks: StepMark[], kill?: Line): number {
  const file = marks[0]?.line.file ?? 0;
  const isTorn = kill?.file === file ? Boolean(kill.columns?.[0]) : endsAtBlockBoundary(context, file);
  if (!isTorn) return 0;
  return (
    MAX_BUFFER_BYTES /
    (getMedian(mapPairs(marks, (previous, next) => next.line.position - previous.line.position)) || Infinity)
  );
}

function compareStamps(
  series: JobSeries,
  counter: StepCounter,
  last: StepMark,
  kill?: Line,
): Silence | undefined {
  const allMarks = counter.marks.get(counter.mainStream) ?? [];
  const firstTime = allMarks[0] && parseWallTime(allMarks[0].line);
  const statedTime = (kill && parseStamp(getFullText(kill))) ?? parseStamp(series.context.facts.ended ?? '');
  const stepTime = firstTime ?? parseWallTime(last.line);
  if (!statedTime || !stepTime) return undefined;
  const killTime = alignKillTime(statedTime, stepTime);
  const getSecondsToKill = (line: Line): number => getElapsedSeconds(parseWallTime(line), killTime) ?? NaN;
  const marks = allMarks.slice(-MAX_RECENT_LINES);
  const secondsToKill = marks.map(({ line, step }) => ({ step, seconds: getSecondsToKill(line) }));
  // Steps may be missing between two samples, so each gap is scaled to one printed interval.
  const gaps = mapPairs(
    secondsToKill,
    (previous, next) =>
      (previous.seconds - next.seconds) / Math.max(1, (next.step - previous.step) / counter.stride),
  ).filter((gap) => gap >= 0);
  const stepSilence = getSecondsToKill(last.line);
  if (!(stepSilence > -MIN_SILENCE_SECONDS && stepSilence < MAX_SILENCE_SECONDS) || gaps.length === 0)
    return undefined;
  const isApproximate = killTime.hasZone !== statedTime.hasZone || killTime.hasDate !== statedTime.hasDate;
  // A clock that advances by whole minutes shows the simulated time.
  if (isApproximate && gaps.every((gap) => gap % 60 === 0)) return undefined;
  const bufferedSeconds = countBufferedSteps(series, marks, kill) * getMedian(gaps);
  const maxGap = estimateMaxGap(gaps);
  const threshold = Math.max(
    MIN_SILENCE_SECONDS,
    MIN_SILENCE_FACTOR * getMedian(gaps),
    MIN_PAUSE_FACTOR * maxGap,
  );
  // Output well before the kill shows a later phase. What the kill itself triggers does not.
  const laterLines = series.text.lines
    .filter(({ file, position }) => file === last.line.file && position > last.line.position)
    .slice(-MAX_RECENT_LINES);
  const seconds = Math.min(
    stepSilence,
    ...laterLines.map(getSecondsToKill).filter((gap) => gap > MIN_SILENCE_SECONDS / 2),
  );
  // A program that prints UTC under a scheduler that prints local time seems silent for the zone's offset.
  const mayBeZoneOffset =
    (!killTime.hasZone || isApproximate) &&
    ZONE_OFFSETS.flatMap((hours) => (killTime.hasDate ? hours : [hours, 24 - hours])).some((hours) => {
      const remainder = seconds - hours * HOUR_SECONDS;
      return remainder > 0 && remainder <= maxGap + bufferedSeconds;
    });
  const isLong = seconds >= threshold;
  if (mayBeZoneOffset || (isLong && seconds < threshold + bufferedSeconds)) return undefined;
  return { seconds, isLong, isApproximate };
}

/** Steps that account for the job's whole time rule a silence out. Fewer prove none, as other commands may have run. */
function compareElapsedTime(
  { context: { facts }, stepTime }: JobSeries,
  counter: StepCounter,
  last: StepMark,
): Silence | undefined {
  const pace = getSecondsPerStep(stepTime?.tracks.get(counter.mainStream)) ?? NaN;
  const firstStep = counter.marks.get(counter.mainStream)?.[0]?.step ?? NaN;
  const seconds =
    (parseDuration(facts.elapsed ?? '') ?? NaN) - pace * (last.step - firstStep + counter.stride);
  return Math.abs(seconds) < Math.max(MIN_SILENCE_SECONDS, MIN_PAUSE_FACTOR * pace * counter.stride)
    ? { seconds, isLong: false }
    : undefined;
}

/** Undefined if the log does not show how long before the `kill` its last step was. */
export function measureFinalSilence(series: JobSeries, kill?: Line): Silence | undefined {
  const { counter } = series;
  const last = counter && findLastMark(counter);
  return last && (compareStamps(series, counter, last, kill) ?? compareElapsedTime(series, counter, last));
}
