/** The order of two events. */
import { getProcessKey, type Line } from '../../parse/line.ts';
import { getElapsedSeconds, parseLineTime } from '../../parse/times.ts';
import type { AnalysisContext } from '../context.ts';
import type { Finding } from '../findings.ts';

export type EventOrder = 'before' | 'after' | 'unknown';

/** The clocks of two nodes can differ by this much, and many stamps have no fraction. */
const MAX_CLOCK_SKEW_SECONDS = 1;
const STEP_COUNTER = /\b(?:step|iter\w*|epoch|cycle)\b\W{0,4}(\d+)/i;
const MAX_STEP_LOOKBACK_LINES = 20;

const toOrder = (difference: number): EventOrder =>
  difference > 0 ? 'before' : difference < 0 ? 'after' : 'unknown';

function compareTimes(a: Line, b: Line): EventOrder {
  const [from, to] = [parseLineTime(a), parseLineTime(b)];
  const seconds = (from && to && getElapsedSeconds(from, to)) ?? 0;
  return Math.abs(seconds) > MAX_CLOCK_SKEW_SECONDS ? toOrder(seconds) : 'unknown';
}

/** The last step that a rank printed to its own file before `line`, or NaN. */
function findStepNumber({ lines, files }: AnalysisContext, line: Line): number {
  if (files[line.file]?.rank === undefined) return NaN;
  const counterLine = lines
    .slice(Math.max(0, line.index - MAX_STEP_LOOKBACK_LINES), line.index)
    .findLast(({ windowIndex, body }) => windowIndex === line.windowIndex && STEP_COUNTER.test(body));
  return Number(STEP_COUNTER.exec(counterLine?.body ?? '')?.[1]);
}

/**
 * Whether `a` happened before `b`. One process prints in order. Across processes a time stamp decides, else the
 * offset within one file, else the step counters of two per-rank files.
 */
export function compareEvents(context: AnalysisContext, a: Finding, b: Finding): EventOrder {
  const isSameFile = a.line.file === b.line.file;
  const processKey = getProcessKey(a.identity);
  const isSameStream = isSameFile && processKey !== '' && processKey === getProcessKey(b.identity);
  const timeOrder = isSameStream ? 'unknown' : compareTimes(a.line, b.line);
  if (timeOrder !== 'unknown') return timeOrder;
  return toOrder(
    isSameFile ? b.order - a.order : findStepNumber(context, b.line) - findStepNumber(context, a.line),
  );
}
