/** The output lines that the series are read from: the windows of the rules and the scan's samples. */
import { MAX_FILE_BYTES } from '../../input/source.ts';
import type { Line } from '../../parse/line.ts';
import { parseLines } from '../../parse/read-lines.ts';
import { getFileIndex } from '../../scan/plan.ts';
import { findFloorIndex, mergeByteRanges, type Window } from '../../scan/windows.ts';
import type { AnalysisContext } from '../context.ts';

export interface SampledText {
  /** In job order. */
  lines: Line[];
  /** Returns the index of the contiguous text that contains `position`, or -1. */
  findRun(position: number): number;
  isWholeFile(file: number): boolean;
}

/** A line such as `NSTEP= 4` has the form of an environment variable. */
const SERIES_KINDS = ['output', 'environment'];

/** Also orders the parts of one line, such as the redraws of a progress bar. */
export const getTextPosition = (line?: Line): number => (line?.position ?? 0) + (line?.columns?.[0] ?? 0);

function createRunFinder(ranges: Window[]): (position: number) => number {
  const runs: { start: number; end: number }[] = [];
  for (const { position, bytes } of ranges.toSorted((a, b) => a.position - b.position)) {
    const last = runs.at(-1);
    if (last && position <= last.end) last.end = Math.max(last.end, position + bytes.length);
    else runs.push({ start: position, end: position + bytes.length });
  }
  const starts = runs.map(({ start }) => start);
  return (position) => {
    const index = findFloorIndex(starts, position);
    return position >= (starts[index] ?? Infinity) && position < (runs[index]?.end ?? 0) ? index : -1;
  };
}

/** A cut line would show a cut number. */
function trimToWholeLines({ scanResult }: AnalysisContext, sample: Window): Window {
  const terminator = scanResult.files[getFileIndex(sample.position)]?.index.terminator ?? 0;
  return { ...sample, bytes: sample.bytes.subarray(0, sample.bytes.lastIndexOf(terminator) + 1) };
}

function parseSamples(context: AnalysisContext, samples: Window[]): Line[] {
  // A preceding terminator tells the parser that the sample starts at a line start.
  const windows = samples.map(({ position, line, bytes }) => {
    if (position % MAX_FILE_BYTES === 0) return { position, line, bytes };
    const padded = new Uint8Array(bytes.length + 1).fill(bytes.at(-1) ?? 0, 0, 1);
    padded.set(bytes, 1);
    return { position: position - 1, line: line - 1, bytes: padded };
  });
  return parseLines(context.ruleEngine.lexer, { ...context.scanResult, windows });
}

export function collectSampledText(context: AnalysisContext, samples: Window[]): SampledText {
  const { windows, files } = context.scanResult;
  const findWindow = createRunFinder(windows);
  const isNeeded = ({ position, bytes }: Window): boolean =>
    context.provenance.fileKinds[getFileIndex(position)] === 'output' &&
    (findWindow(position) < 0 || findWindow(position) !== findWindow(position + bytes.length));
  const extraText = mergeByteRanges(samples.filter(isNeeded))
    .map((sample) => trimToWholeLines(context, sample))
    .filter(({ bytes }) => bytes.length > 0);
  const findSample = createRunFinder(extraText);
  const isAtWindowEdge = ({ index, windowIndex, file, line }: Line): boolean =>
    (context.lines[index - 1]?.windowIndex !== windowIndex &&
      line > 1 &&
      context.lines[index]?.position === windows[windowIndex]?.position) ||
    (context.lines[index + 1]?.windowIndex !== windowIndex && line < (files[file]?.lines ?? 0) - 1);
  const windowLines = context.lines.filter(
    (line) =>
      SERIES_KINDS.includes(context.getKind(line)) && findSample(line.position) < 0 && !isAtWindowEdge(line),
  );
  const findRun = createRunFinder([...windows, ...extraText]);
  return {
    lines: [...windowLines, ...parseSamples(context, extraText)].sort((a, b) => a.position - b.position),
    findRun,
    isWholeFile(file) {
      const start = file * MAX_FILE_BYTES;
      return findRun(start) >= 0 && findRun(start) === findRun(start + (files[file]?.bytes ?? 0) - 1);
    },
  };
}
