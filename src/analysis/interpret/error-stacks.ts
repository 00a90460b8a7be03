/** Reads an MPICH error stack as one record: its first line names the rank, and its last frame the reason. */
import { getProcessKey, type Line } from '../../parse/line.ts';
import { getWeight } from '../../rules/tiers.ts';
import {
  createReading,
  getRule,
  indexByLine,
  isSpecific,
  sortReadings,
  type Reading,
  type ReadingStep,
} from './reading.ts';

const HEAD = /error stack:$/;
/** A program or library that handles an MPI error may print its stack and continue. */
const FATAL_HEAD = /Fatal error|\bAbort\b/;
const HEAD_RANK = /on node (\d+) \(rank|\[Rank (\d+)\]|\(rank (\d+) in comm 0\)/;
const FINALIZE_CALL = /Fatal error in \w+_Finalize\b/;
const INIT_CALL = /Fatal error in \w+_(?:Init|Init_thread|Session_init)\b/;
const FRAME = /^(?:\w+|\(unknown\)) ?\(\d*\)\.*: ?(.*)$/;
/** A frame that only repeats the call with its arguments. */
const CALL_ECHO = /^MPIX?_\w+\(.*failed$|^MPIX?_\w+ failed$/;
const MAX_FRAME_DISTANCE = 40;
const MAX_WRAPPER_WEIGHT = getWeight({ role: 'origin', tier: 'wrapper', priority: 5 });

/** The frames of the head's process, up to the first lines that are no frames. */
function collectFrames(lines: Line[], head: Line): Line[] {
  const frames: Line[] = [];
  for (const line of lines.slice(head.index + 1, head.index + MAX_FRAME_DISTANCE)) {
    const processKey = getProcessKey(line.identity);
    if (line.windowIndex !== head.windowIndex) break;
    if (processKey && processKey !== getProcessKey(head.identity)) continue;
    if (FRAME.test(line.body)) frames.push(line);
    // A frame may wrap onto one more line.
    else if (!line.wrapped && frames.at(-1)?.index !== line.index - 1) break;
  }
  return frames;
}

const getReason = ({ body }: Line): string => FRAME.exec(body)?.[1]?.replace(CALL_ECHO, '') ?? '';

export const readErrorStacks: ReadingStep = (readings, { lines, registry, isOutput }) => {
  const heads = lines.filter((line) => HEAD.test(line.body) && isOutput(line));
  if (heads.length === 0) return readings;
  const readingsByLine = indexByLine(readings.filter(isSpecific));
  const headRanks = new Map<Line, string>();
  const victimRanks = new Set<string>();
  const reasons: Reading[] = [];
  for (const head of heads) {
    const frames = collectFrames(lines, head);
    const rank = HEAD_RANK.exec(head.text)?.slice(1).find(Boolean);
    const isInit = INIT_CALL.test(head.body);
    if (rank && !isInit) for (const frame of frames) headRanks.set(frame, rank);
    const frameRules = frames.flatMap((frame) => readingsByLine.get(frame) ?? []).map(({ rule }) => rule);
    const headRules = (readingsByLine.get(head) ?? []).map(({ rule }) => rule);
    if (
      [...headRules, ...frameRules].some(
        (rule) => rule.role === 'origin' && getWeight(rule) > MAX_WRAPPER_WEIGHT,
      )
    )
      continue;
    const innermost = frames.findLast(getReason);
    // A process that is already failing reports further errors as it shuts down.
    if (head !== heads[0] && FINALIZE_CALL.test(head.body)) continue;
    if (frameRules.some(({ role }) => role === 'knock-on')) {
      if (rank) victimRanks.add(rank);
    } else if (innermost && !readingsByLine.has(innermost) && FATAL_HEAD.test(head.body)) {
      const id = isInit ? 'mpich.unknown-init-reason' : 'mpich.unknown-reason';
      reasons.push(...createReading(registry, id, [innermost], { message: getReason(innermost) }));
    }
  }
  return sortReadings([...readings, ...reasons]).map((reading) => {
    const { rule, values, line } = reading;
    const rank = headRanks.get(line);
    if (rank && rule.role === 'origin' && !values.rank) return { ...reading, values: { ...values, rank } };
    // A rank that lost its peer exits with an error status, which is no failure of its own.
    const isVictimExit = rule.ending && values.status && victimRanks.has(values.ranks ?? values.rank ?? '');
    return isVictimExit ? { ...reading, effectiveRule: getRule(registry, 'mpich.call-failed') } : reading;
  });
};
