/** Finds the few ranks whose last messages or backtrace differ from those of all the others. */
import { addToGroup } from '../../model/collections.ts';
import { parseFrame } from '../../parse/frames.ts';
import type { Line } from '../../parse/line.ts';
import type { JobSeries } from '../series/job-series.ts';
import { extractProcessLabel } from '../series/process-labels.ts';
import { findMax } from '../series/statistics.ts';
import { COMPLETION_MESSAGE, isMinority, type Detection } from './detection.ts';

const MIN_RANKS = 4;
const MAX_LINES_BELOW_HEADING = 4;
/** Where a waiting rank happens to be within its communication library says nothing. */
const WAITING_FRAME =
  /(?<![a-z])[po]?mpi|opal|uc[pst]_|nccl|fi_|psm|poll|progress|sched_yield|sleep|futex|pthread|clock_gettime|libc\b|\?/i;
const WAITING_CALL = /(?<![a-z])[po]?mpi|nccl|all_?reduce|barrier|all_?gather|broadcast|wait|recv/i;

interface RankEnd {
  rank: number;
  frames: { name: string; line: Line }[];
  lastMessage?: { key: string; line: Line };
  completionKeys: Set<string>;
}

/** Frames without a label belong to the rank that their heading names. */
function collectRankEnds({ context, text }: JobSeries): RankEnd[] {
  const ends = new Map<number, RankEnd>();
  // What the ranks print after the first fatal message is its consequence.
  const endPositions = new Map(
    context.findings
      .filter(({ fatal }) => fatal)
      .map(({ line }) => [line.file, line.position] as const)
      .reverse(),
  );
  let heading: { rank: number; line: Line } | undefined;
  for (const line of text.lines) {
    const label = extractProcessLabel(line.body);
    const body = label.text.replace(/^[\s;:[\]]+(?=\D)/, '');
    const name = (parseFrame(line.body) ?? (label.rank === undefined ? undefined : parseFrame(body)))?.name;
    const isBelowHeading =
      heading?.line.file === line.file && line.line - heading.line.line <= MAX_LINES_BELOW_HEADING;
    const rank = context.getRank(line) ?? label.rank ?? (name && isBelowHeading ? heading?.rank : undefined);
    if (rank === undefined) continue;
    heading = { rank, line };
    const end = ends.get(rank) ?? { rank, frames: [], completionKeys: new Set<string>() };
    ends.set(rank, end);
    if (name) end.frames.push({ name, line });
    else if (
      line.position < (endPositions.get(line.file) ?? Infinity) &&
      context.getFindings(line).every(({ role }) => role === 'context')
    ) {
      end.lastMessage = { key: body.replace(/0x[\da-f]+|[^a-z]+/gi, ''), line };
      if (COMPLETION_MESSAGE.test(body)) end.completionKeys.add(end.lastMessage.key);
    }
  }
  return [...ends.values()];
}

function findMinority(series: JobSeries, ends: RankEnd[], getSignature: (end: RankEnd) => string): RankEnd[] {
  const groups = new Map<string, RankEnd[]>();
  for (const end of ends) addToGroup(groups, getSignature(end), end);
  const usual = findMax(groups.values(), ({ length }) => length);
  const others = [...groups.values()]
    .filter((group) => group !== usual)
    .sort((a, b) => a.length - b.length)
    .flat();
  return ends.length >= MIN_RANKS && isMinority(series, others, ends.length) ? others : [];
}

function compareBacktraces(series: JobSeries, allEnds: RankEnd[]): Detection | undefined {
  const ends = allEnds.filter(({ frames }) => frames.length > 0);
  const isWaiting = ({ frames }: RankEnd): boolean => frames.some(({ name }) => WAITING_CALL.test(name));
  const listOwnFrames = ({ frames }: RankEnd): string =>
    [
      ...new Set(
        frames
          .map(({ name }) => name)
          .filter((name) => !WAITING_FRAME.test(name) || /^P?MPI_[A-Z][a-z]/.test(name)),
      ),
    ].join();
  // A rank outside the communication library, while the others wait in it, is the stronger sign.
  const notWaiting = findMinority(series, ends, (end) => `${isWaiting(end)}`).filter(
    (end) => !isWaiting(end),
  );
  const outliers =
    notWaiting.length > 0
      ? notWaiting
      : findMinority(series, ends, listOwnFrames).filter(
          () => ends.filter(isWaiting).length > ends.length / 2,
        );
  const usualNames = new Set(ends.find((end) => !outliers.includes(end))?.frames.map(({ name }) => name));
  const frames = outliers[0]?.frames ?? [];
  const frame = frames.find(({ name }) => !usualNames.has(name)) ?? frames[0];
  return (
    frame && {
      kind: 'outlier',
      rule: 'anomaly.odd-backtrace',
      line: frame.line,
      processes: outliers.map(({ rank }) => ({ rank })),
      values: { frame: frame.name.slice(0, 120), ...(notWaiting.length > 0 && { arePeersWaiting: 'true' }) },
    }
  );
}

function compareLastMessages(series: JobSeries, allEnds: RankEnd[]): Detection | undefined {
  const { context, text } = series;
  const isLastLine = ({ rank, lastMessage }: RankEnd): boolean =>
    lastMessage !== undefined &&
    text.findRun(context.scanResult.rankLastPositions[rank] || lastMessage.line.position) ===
      text.findRun(lastMessage.line.position);
  // Rank 0 prints more than the others in most programs, and the lines around a backtrace depend on where it was cut.
  const ends = allEnds.filter((end) => end.rank !== 0 && end.frames.length === 0 && isLastLine(end));
  // A completion that no other rank printed is that of a rank which has run out of work.
  const isPeerMessage = (key = ''): boolean =>
    ends.some((end) => end.lastMessage?.key !== key && end.completionKeys.has(key));
  const outliers = findMinority(series, ends, ({ lastMessage }) => lastMessage?.key ?? '').filter(
    ({ lastMessage }) =>
      !COMPLETION_MESSAGE.test(lastMessage?.line.body ?? '') || isPeerMessage(lastMessage?.key),
  );
  const line = outliers[0]?.lastMessage?.line;
  return (
    line && {
      kind: 'outlier',
      rule: 'anomaly.odd-message',
      line,
      processes: outliers.map(({ rank }) => ({ rank })),
      values: {},
    }
  );
}

export function detectOutlier(series: JobSeries): Detection | undefined {
  const ends = collectRankEnds(series);
  return compareBacktraces(series, ends) ?? compareLastMessages(series, ends);
}
