/** A time limit or cancellation says how far the job got, and how much time it would have needed. */
import type { JobProgress } from '../../../model/series.ts';
import type { Facts, Values } from '../../../model/vocabulary.ts';
import { parseDuration } from '../../../parse/durations.ts';
import { quoteLine } from '../../evidence.ts';
import { findLastMark } from '../../series/progress.ts';
import { formatNumber } from '../detection.ts';
import { isStoppedExternally, prependRemark, type Effect } from './effect.ts';

const MARGIN = 1.15;
const ROUNDING_MINUTES = 15;

function estimateNeededSeconds(
  { step = 0, totalSteps = 0, secondsPerStep }: JobProgress,
  firstStep: number,
  facts: Facts,
): number | undefined {
  const usedSeconds = parseDuration(facts.elapsed ?? facts.timeLimit ?? '');
  const pace = secondsPerStep ?? (usedSeconds && usedSeconds / (step - firstStep));
  if (!pace || totalSteps <= step) return undefined;
  return Math.max(usedSeconds ?? 0, (step - firstStep) * pace) + (totalSteps - step) * pace;
}

function formatTimeRequest(seconds: number): Values {
  const minutes = Math.ceil((seconds * MARGIN) / 60 / ROUNDING_MINUTES) * ROUNDING_MINUTES;
  const clock = [Math.floor(minutes / 60), minutes % 60].map((part) => `${part}`.padStart(2, '0')).join(':');
  return {
    neededSeconds: `${Math.round(seconds)}`,
    requestTime: `${clock}:00`,
    requestHoursMinutes: clock,
    requestMinutes: `${minutes}m`,
  };
}

export const reportProgress: Effect = ({ series: { counter, progress, context } }, { verdict }) => {
  const last = counter && findLastMark(counter);
  if (!last || !progress || !isStoppedExternally(verdict)) return undefined;
  const { totalSteps, secondsPerStep, checkpoint } = progress;
  // An unlabelled number without a total is too uncertain for a headline.
  if (counter.isInferred && !totalSteps) return undefined;
  const firstStep = Math.max(0, (counter.marks.get(counter.mainStream)?.[0]?.step ?? 0) - counter.stride);
  // After a long silence, more time would not have helped.
  const needsTime =
    verdict.cause === 'limit.time' && !verdict.remarks.some(({ rule }) => rule === 'general.silence');
  const neededSeconds = needsTime ? estimateNeededSeconds(progress, firstStep, context.facts) : undefined;
  const request = neededSeconds && neededSeconds < Infinity ? formatTimeRequest(neededSeconds) : {};
  const values = {
    step: `${last.step}`,
    ...(totalSteps && { totalSteps: `${totalSteps}` }),
    ...(secondsPerStep && { secondsPerStep: formatNumber(secondsPerStep) }),
    ...(checkpoint && { checkpointLine: `${checkpoint.line}` }),
    ...(checkpoint?.step !== undefined && { checkpointStep: `${checkpoint.step}` }),
    ...(checkpoint?.path && { path: checkpoint.path }),
    ...request,
  };
  const remark = { rule: 'progress.stopped-at', values, evidence: [quoteLine(context, last.line)] };
  return { verdict: prependRemark({ ...verdict, values: { ...verdict.values, ...request } }, remark) };
};
