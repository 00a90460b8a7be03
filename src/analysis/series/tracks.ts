/** Turns the fields of the repeating messages into values by step, for each process. */
import type { Line } from '../../parse/line.ts';
import { getElapsedSeconds, parseLineTime, type LineTime } from '../../parse/times.ts';
import type { FieldRole } from '../../rules/progress/roles.ts';
import { findFloorIndex } from '../../scan/windows.ts';
import type { StepCounter, StepMark } from './counter.ts';
import type { NumericMessage, Stream } from './messages.ts';
import { getTextPosition } from './sampled-lines.ts';
import { mapPairs } from './statistics.ts';

export interface Point {
  line: Line;
  /** NaN where the log prints NaN or Inf. */
  value: number;
  step?: number;
}

/** One field of one message. */
export interface Metric {
  label: string;
  role: FieldRole;
  /** It stands in the message of the step counter, or repeats between its lines. */
  isPerStep: boolean;
  tracks: Map<Stream, Point[]>;
}

/** Parsing stamps is slow, and fewer steps of a rank give no pace to compare. */
const MIN_STAMPED_STEPS = 5;
const COUNTER_ROLES: FieldRole[] = ['step', 'total', 'tick'];
/** A stamp after these words, or in WRF's notation, is the simulated time or a forecast. */
const NOT_WALL_CLOCK = /^[^:]*(?:time|date|finish|eta|model)\W{0,3}(?:\w{3} \w{3} )?\d|\d_\d\d:/i;

export function parseWallTime(line: Line): LineTime | undefined {
  return parseLineTime(NOT_WALL_CLOCK.test(line.body.slice(0, 60)) ? { ...line, body: '' } : line);
}

function createStepFinder(marks: StepMark[] = []): (line: Line) => number | undefined {
  const positions = marks.map(({ line }) => getTextPosition(line));
  return (line) => {
    const position = getTextPosition(line);
    const mark = marks[findFloorIndex(positions, position)];
    return mark?.line.file === line.file && getTextPosition(mark.line) <= position ? mark.step : undefined;
  };
}

function isCumulative(points: Point[]): boolean {
  const changes = mapPairs(points, (previous, next) => next.value - previous.value);
  const countChanges = (sign: number): number =>
    changes.filter((change) => Math.sign(change) === sign).length;
  return countChanges(1) > changes.length / 2 && countChanges(-1) <= changes.length / 10;
}

export function createMetrics(messages: NumericMessage[], counter?: StepCounter): Metric[] {
  const stepFinders = new Map<StepMark[] | undefined, ReturnType<typeof createStepFinder>>();
  const getStepFinder = (stream: Stream): ReturnType<typeof createStepFinder> => {
    const marks = counter?.marks.get(stream) ?? counter?.marks.get(counter.mainStream);
    const findStep = stepFinders.get(marks) ?? createStepFinder(marks);
    stepFinders.set(marks, findStep);
    return findStep;
  };
  return messages.flatMap((message) => {
    const { fields, occurrences } = message;
    const steps = new Map(
      Array.from(occurrences, ([stream, list]) => [
        stream,
        list.map(({ line }) => getStepFinder(stream)(line)),
      ]),
    );
    const isPerStep = [...steps.values()].some(
      (list) => new Set(list).size > (message === counter?.message ? 1 : 2),
    );
    return fields.flatMap(({ label, role, factor }, field): Metric[] => {
      if (COUNTER_ROLES.includes(role) || (role === 'other' && !isPerStep)) return [];
      if (message === counter?.message && counter.isInferred && field === 0) return [];
      const tracks = new Map<Stream, Point[]>();
      for (const [stream, list] of occurrences) {
        const streamSteps = steps.get(stream) ?? [];
        const points = list.map(({ line, values }, index) => ({
          line,
          value: (values[field] ?? NaN) * factor,
          step: streamSteps[index],
        }));
        // Points before the counter's last restart belong to an earlier run.
        tracks.set(
          stream,
          isPerStep
            ? points.filter(
                ({ step }, index) => step !== undefined || (index === 0 && streamSteps[1] !== undefined),
              )
            : points,
        );
      }
      const isElapsed =
        role === 'duration' && [...tracks.values()].filter(isCumulative).length > tracks.size / 2;
      return [{ label, role: isElapsed ? 'elapsed' : role, isPerStep, tracks }];
    });
  });
}

/** Differences of a clock, per step. A coarse clock is read over several steps. */
function differentiateClock(points: Point[]): Point[] {
  const isCoarse = points.every(({ value }) => Number.isInteger(value));
  const minSeconds = isCoarse ? Math.min(10, ((points.at(-1)?.value ?? 0) - (points[0]?.value ?? 0)) / 2) : 0;
  const result: Point[] = [];
  let previous: Point | undefined;
  for (const point of points) {
    const seconds = point.value - (previous?.value ?? NaN);
    const stepCount = (point.step ?? NaN) - (previous?.step ?? NaN);
    if (stepCount === 0 || (seconds >= 0 && seconds < minSeconds)) continue;
    if (stepCount > 0 && seconds > 0) result.push({ ...point, value: seconds / stepCount });
    previous = point;
  }
  return result;
}

function readStamps(marks: StepMark[]): Point[] {
  const start = marks[0] && parseWallTime(marks[0].line);
  if (!start) return [];
  return marks.flatMap(({ line, step }) => {
    const value = getElapsedSeconds(start, parseWallTime(line));
    return value === undefined ? [] : { line, step, value };
  });
}

/** The seconds per step, from the best source: time stamps, an elapsed time, or a time that the program states. */
export function measureStepTime(counter: StepCounter, metrics: Metric[]): Metric | undefined {
  const createMetric = <Item>(
    label: string,
    tracks: Map<Stream, Item>,
    convert: (item: Item) => Point[],
  ): Metric | undefined => {
    const converted = Array.from(tracks, ([stream, item]) => [stream, convert(item)] as const).filter(
      ([, points]) => points.length > 0,
    );
    return converted.length > 0
      ? { label, role: 'step-time', isPerStep: true, tracks: new Map(converted) }
      : undefined;
  };
  const findMetric = (role: FieldRole, label = /^/): Metric | undefined =>
    metrics.find(
      (metric) =>
        metric.role === role &&
        metric.isPerStep &&
        metric.tracks.has(counter.mainStream) &&
        label.test(metric.label),
    );
  // A bare `time` that only rises may be the simulated time.
  const elapsed = findMetric('elapsed', /elapsed|wall|clock|execution|cpu|runtime/i);
  const mainMarks = counter.marks.get(counter.mainStream);
  const rate = findMetric('step-rate');
  return (
    findMetric('step-time') ??
    createMetric('', counter.marks, (marks) =>
      marks === mainMarks || marks.length >= MIN_STAMPED_STEPS ? differentiateClock(readStamps(marks)) : [],
    ) ??
    (elapsed && createMetric('', elapsed.tracks, differentiateClock)) ??
    (rate &&
      createMetric('', rate.tracks, (points) =>
        points.filter(({ value }) => value > 0).map((point) => ({ ...point, value: 1 / point.value })),
      )) ??
    (counter.stride === 1 && !counter.isInferred
      ? findMetric('duration', /^(?:time|took|wall\w*|elapsed|in)\b|took$/i)
      : undefined)
  );
}
