/** Finds the processes that stopped before their peers, and a silence far longer than the usual step. */
import { MAX_FILE_BYTES } from '../../input/source.ts';
import type { Line } from '../../parse/line.ts';
import type { PositionRange } from '../../scan/read-samples.ts';
import type { StepCounter, StepMark } from '../series/counter.ts';
import type { JobSeries } from '../series/job-series.ts';
import type { Stream } from '../series/messages.ts';
import { extractProcessLabel } from '../series/process-labels.ts';
import { findLastMark } from '../series/progress.ts';
import { findMax, getMedian, getQuantile, mapPairs } from '../series/statistics.ts';
import { parseWallTime } from '../series/tracks.ts';
import {
  COMPLETION_MESSAGE,
  endsAtBlockBoundary,
  isLabelled,
  isMinority,
  type Detection,
} from './detection.ts';
import type { Silence } from './silence.ts';

const MAX_TRAILING_LINES = 12;
const MIN_LOCKSTEP_FRACTION = 0.9;
const MAX_LAGGARDS = 256;
const MAX_TORN_LINES = 2000;
const MAX_UNREAD_RANKS = 4;
const UNREAD_CONTEXT_BYTES = 4096;
/** A checkpoint or an evaluation interrupts the loop and does not end it. */
const INTERRUPTION = /check_?point|ckpt|sav|writ|eval|valid|epoch/i;

/** A killed process loses its buffer, so with block buffering the last printed steps differ by chance. */
function isBlockBuffered({ context }: JobSeries, marks: Map<Stream, StepMark[]>): boolean {
  const files = new Set([...marks.keys()].map(({ file }) => file));
  if (files.size > 1) return [...files].some((file) => endsAtBlockBoundary(context, file));
  const distances = [...marks.values()].flatMap((list) =>
    mapPairs(list.slice(-8), (previous, next) => next.line.line - previous.line.line),
  );
  return getMedian(distances) < Math.min(marks.size, 3);
}

/** The text around the last lines of the ranks that fell silent first, where it was not sampled. */
export function findUnreadRankEnds({ context, text, counter }: JobSeries): PositionRange[] {
  if (counter?.mainStream.rank === undefined || counter.marks.size < 2) return [];
  const positions = context.scanResult.rankLastPositions.filter(Boolean).sort().subarray(0, MAX_UNREAD_RANKS);
  return [...positions]
    .filter((position) => text.findRun(position) < 0)
    .map((position) => [
      position - Math.min(position % MAX_FILE_BYTES, UNREAD_CONTEXT_BYTES),
      position + UNREAD_CONTEXT_BYTES,
    ]);
}

/** Whether the rank of `mark` printed its next step after all, in a line that is torn or inside another. */
function hasTornStep({ text }: JobSeries, { line, step }: StepMark, stride: number): boolean {
  const label = /^\S+ /.exec(line.text.trimStart())?.[0];
  if (line.identity.rank === undefined || !label) return false;
  const start = text.lines.indexOf(line) + 1;
  const prefix = line.body
    .slice(0, line.body.lastIndexOf(`${step}`) + 1)
    .replace(/\d/g, '')
    .slice(0, 12);
  return text.lines
    .slice(start, start + MAX_TORN_LINES)
    .some((other) =>
      other.identity.rank === line.identity.rank
        ? other.columns !== undefined ||
          (other.body.includes(`${step + stride}`) && other.body.replace(/\d/g, '').startsWith(prefix))
        : label.startsWith('[') && other.text.includes(label, 1),
    );
}

/** Whether one of `lines` after `mark` announces the end of the loop, in a message that no earlier step printed. */
function hasLeftLoop(lines: Line[], mark: StepMark): boolean {
  const getKey = ({ body }: Line): string => body.replace(/[^a-z]+/gi, '');
  const completions = lines.filter(
    ({ body }) => COMPLETION_MESSAGE.test(body) && !INTERRUPTION.test(body.split('. ')[0] ?? ''),
  );
  const earlierKeys = new Set(
    completions.filter(({ position }) => position <= mark.line.position).map(getKey),
  );
  return completions.some((line) => !earlierKeys.has(getKey(line)));
}

function findLaggards(
  series: JobSeries,
  counter: StepCounter,
  isSilent: boolean,
): { stream: Stream; mark: StepMark }[] {
  const { text, context } = series;
  const marks = new Map([...counter.marks].filter(([stream]) => isLabelled(stream)));
  const ends = [...marks].flatMap(([stream, list]) => {
    const mark = list.at(-1);
    // A rank may print less often than its peers. Only contiguous text shows how often.
    const recent = list
      .slice(-4)
      .filter(({ line }) => text.findRun(line.position) === text.findRun(mark?.line.position ?? 0));
    const stride =
      recent.length > 2 ? Math.min(...mapPairs(recent, (previous, next) => next.step - previous.step)) : 0;
    return mark && series.showsLastStep(stream, mark) ? { stream, mark, stride } : [];
  });
  const usualStep = getQuantile(
    ends.map(({ mark }) => mark.step),
    0.75,
  );
  const laggards = ends
    .filter(({ mark, stride }) => mark.step < usualStep && mark.step + stride <= usualStep)
    .sort((a, b) => a.mark.step - b.mark.step)
    .slice(0, MAX_LAGGARDS)
    .filter(({ mark }) => !hasTornStep(series, mark, counter.stride));
  // Where a stall spreads from neighbour to neighbour, only its origin has the lowest step.
  const firstStopped = laggards.filter(({ mark }) => mark.step === laggards[0]?.mark.step);
  if (
    !isMinority(
      series,
      firstStopped.map(({ stream }) => stream),
      ends.length,
    ) ||
    isBlockBuffered(series, marks)
  )
    return [];
  // Ranks that work at their own pace always differ, so without a silence the others must be in lockstep.
  const peers = ends.filter(({ mark }) => mark.step === usualStep);
  if (!isSilent && peers.length < MIN_LOCKSTEP_FRACTION * (ends.length - firstStopped.length)) return [];
  const lastEnd = findMax(firstStopped, ({ mark }) => mark.line.position)?.mark.line.position ?? 0;
  // A rank that is far behind but still printing is slow.
  const peerMark = marks.get(peers[0]?.stream ?? counter.mainStream)?.at(-2);
  if (
    !isSilent &&
    peerMark &&
    peerMark.step > (laggards[0]?.mark.step ?? 0) + counter.stride &&
    peerMark.line.file === laggards[0]?.mark.line.file &&
    peerMark.line.position < lastEnd
  )
    return [];
  const hasUnreadPeer = context.scanResult.rankLastPositions.some(
    (position) => position > 0 && position < lastEnd && text.findRun(position) < 0,
  );
  const ranks = new Set(firstStopped.map(({ stream }) => stream.rank));
  const ownLines = text.lines.filter(
    (line) =>
      COMPLETION_MESSAGE.test(line.body) &&
      ranks.has(context.getRank(line) ?? extractProcessLabel(line.body).rank ?? -1),
  );
  const hasFinished = firstStopped[0] && hasLeftLoop(ownLines, firstStopped[0].mark);
  return hasUnreadPeer || hasFinished ? [] : firstStopped;
}

export function detectStall(series: JobSeries, silence: Silence | undefined): Detection | undefined {
  const { counter, progress, text, context } = series;
  const last = counter && findLastMark(counter);
  if (!last || counter.isInterpolated) return undefined;
  const laggards =
    counter.isInferred && !silence?.isLong ? [] : findLaggards(series, counter, silence?.isLong === true);
  const [first] = laggards;
  const values = { ...(silence?.isLong && { silence: `${Math.round(silence.seconds)}` }) };
  // While the job runs, some ranks are always a step behind.
  if (first && (silence?.isLong !== false || last.step - first.mark.step > 3 * counter.stride))
    return {
      kind: 'stall',
      rule: 'anomaly.stalled-process',
      line: first.mark.line,
      step: first.mark.step,
      otherLines: [last.line],
      processes: laggards.map(({ stream }) => stream),
      values: { ...values, peerStep: `${last.step}` },
    };
  if (!silence?.isLong) return undefined;
  const ownLines = text.lines.filter(
    (line) =>
      line.file === last.line.file && context.getFindings(line).every(({ role }) => role === 'context'),
  );
  const isFinished =
    last.step + counter.stride > (progress?.totalSteps ?? Infinity) || hasLeftLoop(ownLines, last);
  // Undated output after the last step may have gone on until the kill.
  const trailingLines = text.lines.filter(
    (line) =>
      line.file === last.line.file &&
      line.position > last.line.position &&
      context.getFindings(line).length === 0 &&
      line.identity.kind === 'none' &&
      !parseWallTime(line),
  );
  if (isFinished || trailingLines.length > MAX_TRAILING_LINES) return undefined;
  return { kind: 'stall', rule: 'anomaly.silence', line: last.line, step: last.step, processes: [], values };
}
