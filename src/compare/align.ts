/** Finds the point of the good run that the failed run reached. */
import { findMax } from '../analysis/series/statistics.ts';
import { groupBy } from '../model/collections.ts';
import type { Evidence, Message } from '../model/diagnosis.ts';
import { findFloorIndex } from '../scan/windows.ts';
import { listKeys, listMarks, type Outline, type OutlineLine } from './outline.ts';
import { unifyKeys } from './unify-keys.ts';

export interface Alignment {
  /** The failed run's last different messages, in printed order. A count is absent where it is not known. */
  progress: { evidence: Evidence; count?: number; goodCount?: number }[];
  /** The last line before the failure, if it follows `progress` and the good run has none like it. */
  unshared?: Evidence;
  /** The last step of each run, if both count their steps with the same message. */
  steps?: { failed: number; good: number };
  /** The first message beyond that point that only the good run printed. */
  next?: Pick<Message, 'lines' | 'first'>;
}

interface AlignedLine extends OutlineLine {
  /** The corresponding line of the good run. Undefined if that run's sampled text lacks the message. */
  goodLine?: number;
}

const MAX_MESSAGES = 3;
const MAX_EPILOGUE_LINES = 80;

function shareCounter(failed: Outline, good: Outline): boolean {
  const keys = new Set(listMarks(good).map(({ key }) => key));
  return listMarks(failed).some(({ key }) => keys.has(key));
}

/** The culprit's own file tells most, then the file that counts the steps. */
function selectFiles(failedFiles: Outline[], goodFiles: Outline[]): [Outline, Outline] | undefined {
  const pairs = failedFiles.flatMap((failed) =>
    goodFiles.map((good): [Outline, Outline] => [unifyKeys(failed, good), good]),
  );
  return findMax(pairs, ([failed, good]) => {
    const goodKeys = listKeys(good);
    const sharedCount = [...listKeys(failed)].filter((key) => goodKeys.has(key)).length;
    const priority = 2 * Number(failed.isCulprit ?? false) + Number(shareCounter(failed, good));
    return sharedCount === 0 ? -Infinity : priority + sharedCount / (sharedCount + 1);
  });
}

/** Maps a step to the same step, and the nth line of any other message to its nth line in the good run. */
function alignLines(failed: Outline, good: Outline): AlignedLine[] {
  const goodGroups = groupBy(good.lines, ({ key }) => key);
  const [counts, goodCounts] = [new Map(failed.counts), new Map(good.counts)];
  const sampledCounts = new Map(
    Array.from(
      groupBy(failed.lines, ({ key }) => key),
      ([key, { length }]) => [key, length],
    ),
  );
  const goodMarks = shareCounter(failed, good)
    ? listMarks(good).sort((a, b) => (a.step ?? 0) - (b.step ?? 0))
    : [];
  const goodSteps = goodMarks.map(({ step = 0 }) => step);
  const seenCounts = new Map<number, number>();
  return failed.lines.flatMap((line): AlignedLine[] => {
    const { key, step } = line;
    const group = goodGroups.get(key);
    if (!group) return good.hasUnlistedMessages && !line.isIncidental ? [line] : [];
    const seenCount = (seenCounts.get(key) ?? 0) + 1;
    seenCounts.set(key, seenCount);
    if (step !== undefined && goodMarks.length > 0)
      return [{ ...line, goodLine: goodMarks[findFloorIndex(goodSteps, step)]?.line }];
    // In a sampled file only the end is contiguous, so the ordinal is counted back from there.
    const sampledCount = sampledCounts.get(key) ?? 0;
    const ordinal = seenCount === 1 ? 1 : (counts.get(key) ?? sampledCount) - sampledCount + seenCount;
    const goodCount = goodCounts.get(key) ?? group.length;
    const [first, last] = [group[0]?.line ?? 0, group.at(-1)?.line ?? 0];
    const goodLine =
      goodCount === group.length
        ? (group[ordinal - 1]?.line ?? last)
        : first + (last - first) * Math.min(1, (ordinal - 1) / (goodCount - 1));
    return [{ ...line, goodLine }];
  });
}

/**
 * Returns the index at which the job script's or scheduler's closing output begins. Output that was flushed after the
 * failure continues where the run stood, whereas an epilogue skips to the end of the good run.
 */
function findEpilogueStart(lines: AlignedLine[], failed: Outline, good: Outline): number {
  const expectedLines = good.lines.filter(({ isIncidental }) => !isIncidental).map(({ line }) => line);
  const countUpTo = (line: number): number =>
    line < (expectedLines[0] ?? 0) ? 0 : findFloorIndex(expectedLines, line) + 1;
  const lastMarkIndex = lines.findLastIndex(({ step }) => step !== undefined);
  const jumps: { index: number; skippedCount: number; fromLine: number; toLine: number }[] = [];
  let reached = 0;
  for (const [index, { goodLine = 0, isIncidental }] of lines.entries()) {
    if (isIncidental || goodLine <= reached) continue;
    if (index > lastMarkIndex && index >= lines.length - MAX_EPILOGUE_LINES) {
      const skippedCount = countUpTo(goodLine - 1) - countUpTo(reached);
      jumps.push({ index, skippedCount, fromLine: reached, toLine: goodLine });
    }
    reached = goodLine;
  }
  const remainingCount = expectedLines.length - countUpTo(reached);
  const lastGoodMark = listMarks(good).at(-1)?.line ?? 0;
  const candidates = jumps.filter(({ index, skippedCount, fromLine, toLine }) => {
    const { failureLine } = failed;
    if (failureLine !== undefined && (lines[index]?.line ?? 0) < failureLine) return false;
    if (fromLine < lastGoodMark && toLine > lastGoodMark && skippedCount > 0) return true;
    // Without a failure in this file to mark the boundary, a small difference is no evidence of one.
    return (
      skippedCount > remainingCount && (failureLine !== undefined || 2 * skippedCount >= lines.length - index)
    );
  });
  return findMax(candidates, ({ skippedCount }) => skippedCount)?.index ?? lines.length;
}

/** The last different messages, from the last printed step on. */
function selectLastLines(lines: AlignedLine[]): AlignedLine[] {
  const selected = new Map<number, AlignedLine>();
  for (const line of lines.toReversed()) {
    if (selected.size === MAX_MESSAGES || line.text === undefined) break;
    if (!selected.has(line.key)) selected.set(line.key, line);
    if (line.step !== undefined) break;
  }
  return [...selected.values()].reverse();
}

function findNextMessage(lines: AlignedLine[], failedFiles: Outline[], good: Outline): Alignment['next'] {
  const last = lines.at(-1);
  if (last && last.goodLine === undefined) return undefined;
  // Within a loop, the step is more exact than the count of a message that only some steps print.
  const markIndex = lines.findLastIndex(({ step }) => step !== undefined);
  const reached = lines
    .slice(markIndex < 0 ? -MAX_MESSAGES : markIndex)
    .reduce((max, { goodLine = 0 }) => Math.max(max, goodLine), 0);
  const printedKeys = new Set([
    ...failedFiles.flatMap((outline) => [...listKeys(outline)]),
    ...good.lines.filter(({ line }) => line <= reached).map(({ key }) => key),
  ]);
  const next = good.lines.find(({ key, isIncidental }) => !isIncidental && !printedKeys.has(key));
  return next && { lines: [next.text ?? ''], first: { file: good.file, line: next.line } };
}

export function alignRuns(failedFiles: Outline[], goodFiles: Outline[]): Alignment {
  const [failed, good] = selectFiles(failedFiles, goodFiles) ?? [];
  if (!failed || !good) return { progress: [] };
  const aligned = alignLines(failed, good);
  const lines = aligned
    .slice(0, findEpilogueStart(aligned, failed, good))
    .filter(({ isIncidental }) => !isIncidental);
  const [counts, goodCounts] = [new Map(failed.counts), new Map(good.counts)];
  const [failedStep, goodStep] = [failed, good].map(
    (outline) => findMax(listMarks(outline), ({ step = 0 }) => step)?.step ?? 0,
  );
  const next = findNextMessage(lines, [failed, ...failedFiles], good);
  const unshared = failed.lines.findLast(
    ({ line, isIncidental }) => line < (failed.failureLine ?? 0) && !isIncidental,
  );
  return {
    ...(unshared?.text &&
      unshared.line > (lines.at(-1)?.line ?? 0) && {
        unshared: { file: failed.file, line: unshared.line, text: unshared.text },
      }),
    progress: selectLastLines(lines).map(({ line, key, text = '' }) => ({
      evidence: { file: failed.file, line, text },
      count: counts.get(key),
      goodCount: goodCounts.get(key),
    })),
    ...(shareCounter(failed, good) && { steps: { failed: failedStep ?? 0, good: goodStep ?? 0 } }),
    ...(next && { next }),
  };
}
