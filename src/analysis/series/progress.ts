/** How far the job got: its last step, the stated total, its pace and its checkpoints. */
import type { Checkpoint, JobProgress } from '../../model/series.ts';
import type { Line } from '../../parse/line.ts';
import {
  CHECKPOINT_PATTERN,
  NO_CHECKPOINT_PATTERN,
  RELATIVE_TOTAL_PATTERN,
  TOTAL_PATTERNS,
} from '../../rules/progress/programs.ts';
import type { AnalysisContext } from '../context.ts';
import { getLocation } from '../evidence.ts';
import type { StepCounter, StepMark } from './counter.ts';
import { findMax, getMedian, roundSignificant } from './statistics.ts';
import type { Metric, Point } from './tracks.ts';

const MAX_PATH_LENGTH = 200;
/** The pace of the last steps predicts the remaining time best. */
const RECENT_POINT_COUNT = 50;
const CHECKPOINT_STEP = /\b(?:step|iter(?:ation)?|cycle)[ =:_#]*(\d+)|\bcheckpoint-(\d+)/i;
const CHECKPOINT_PATH =
  /(?:^|[ '"=])((?=[\w.-]*[a-z]|\.*\/)[\w.~-]*(?:\/[\w.=+-]+)+|[a-z][\w-]*(?:[_.-]\d+[\w.:-]*|\.[a-z]\w{1,7}))(?<!\.)/i;

export function findLastMark({ marks }: StepCounter): StepMark | undefined {
  return findMax([...marks.values()].flatMap((list) => list.at(-1) ?? []).reverse(), ({ step }) => step);
}

function findTotal(counter: StepCounter, lines: Line[]): number | undefined {
  if (counter.total !== undefined) return counter.total;
  const first = counter.marks.get(counter.mainStream)?.[0];
  if (!first || counter.isInferred) return undefined;
  for (const { body } of lines
    .filter(({ file, position }) => file === first.line.file && position < first.line.position)
    .reverse()) {
    const relative = RELATIVE_TOTAL_PATTERN.exec(body)?.[1];
    if (relative) return first.step + Number(relative);
    const total =
      /steps|iters/i.test(body) && TOTAL_PATTERNS.map((pattern) => pattern.exec(body)?.[1]).find(Boolean);
    if (total) return Number(total.replaceAll(',', ''));
  }
  return undefined;
}

export function findCheckpoints(
  context: AnalysisContext,
  lines: Line[],
  counter?: StepCounter,
): Checkpoint[] {
  const marks = counter?.isInterpolated ? [] : (counter?.marks.get(counter.mainStream) ?? []);
  let markIndex = -1;
  return lines
    .filter(
      ({ body }) =>
        /check_?point|ckpt|restart/i.test(body) &&
        CHECKPOINT_PATTERN.test(body) &&
        !NO_CHECKPOINT_PATTERN.test(body),
    )
    .map((line) => {
      while ((marks[markIndex + 1]?.line.position ?? Infinity) <= line.position) markIndex++;
      const [, labelled, named] = CHECKPOINT_STEP.exec(line.body) ?? [];
      const stated = Number(labelled ?? named);
      const mark = marks[markIndex];
      const step = Number.isSafeInteger(stated)
        ? stated
        : mark?.line.file === line.file
          ? mark.step
          : undefined;
      const path = CHECKPOINT_PATH.exec(line.body.slice(line.body.search(CHECKPOINT_PATTERN)))?.[1];
      return {
        ...getLocation(context, line),
        ...(step !== undefined && { step }),
        ...(path && { path: path.slice(0, MAX_PATH_LENGTH) }),
      };
    });
}

export function getSecondsPerStep(points: Point[] = []): number | undefined {
  const seconds = getMedian(points.slice(-RECENT_POINT_COUNT).map(({ value }) => value));
  return seconds > 0 && seconds < Infinity ? roundSignificant(seconds) : undefined;
}

export function summarizeProgress(
  context: AnalysisContext,
  lines: Line[],
  counter: StepCounter,
  stepTime: Metric | undefined,
  checkpoint: Checkpoint | undefined,
): JobProgress | undefined {
  const last = findLastMark(counter);
  if (!last) return undefined;
  const totalSteps = findTotal(counter, lines) ?? NaN;
  const secondsPerStep = getSecondsPerStep(stepTime?.tracks.get(counter.mainStream));
  return {
    step: last.step,
    ...(Number.isSafeInteger(totalSteps) && totalSteps >= last.step && { totalSteps }),
    ...(secondsPerStep && { secondsPerStep }),
    ...getLocation(context, last.line),
    ...(checkpoint && { checkpoint }),
  };
}
