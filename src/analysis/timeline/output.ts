/** Measures how much ordinary output a job printed between two points. */
import { findEnclosingBox } from '../../parse/boxes.ts';
import { parseFrame } from '../../parse/frames.ts';
import type { Line } from '../../parse/line.ts';
import type { AnalysisContext } from '../context.ts';
import type { Finding } from '../findings.ts';

export interface OutputCount {
  /** Lines that are no diagnostic, backtrace or scheduler report. */
  lines: number;
  /** Those of them that repeat with a measurement or a step counter. */
  progressLines: number;
}

const MIN_PROGRESS_REPEATS = 4;
const PROGRESS = /\d\.\d|\d%|\b(?:step|iter\w*|epoch|cycle|batch)\b\W{0,4}\d/i;
const DIAGNOSTIC = /^[\da-f]+-[\da-f]+ |0x[\da-f]{6}|\.so\b|\b(?:warn\w*|failed|abort\w*)\b/i;
const REPORT_FIELD = /^[A-Za-z][\w ./()-]{1,40}[:=]/;
const MAX_REPORT_GAP_LINES = 12;
/** A gap between windows counts as output if most of this many lines on each side of it are. */
const GAP_SAMPLE_LINES = 6;
/** A rank's own backtrace or banner may follow its error. */
const MAX_TRAILING_BYTES = 2000;

const isQuoted = ({ raw }: Line): boolean => raw?.startsWith('>') ?? false;

/** Element i is the sum over the lines before line i, with an estimate for the text between windows. */
function buildPrefixSums(lines: Line[], flags: boolean[]): Float64Array {
  const sums = new Float64Array(lines.length + 1);
  lines.forEach((line, index) => {
    const next = lines[index + 1];
    let count = Number(flags[index]);
    if (next?.file === line.file && next.windowIndex !== line.windowIndex) {
      const sample = flags.slice(Math.max(0, index + 1 - GAP_SAMPLE_LINES), index + 1 + GAP_SAMPLE_LINES);
      if (sample.filter(Boolean).length > sample.length / 2) count += Math.max(0, next.line - line.line - 1);
    }
    sums[index + 1] = (sums[index] ?? 0) + count;
  });
  return sums;
}

function flagOutputLines(context: AnalysisContext): boolean[] {
  let reportLine: Line | undefined;
  return context.lines.map((line) => {
    const findings = context.getFindings(line);
    if (findings.some(({ emitter, rule }) => emitter === 'scheduler' && rule.marks)) reportLine = line;
    if (reportLine?.file === line.file && line.index - reportLine.index < MAX_REPORT_GAP_LINES) {
      if (REPORT_FIELD.test(line.body)) reportLine = line;
      if (reportLine === line) return false;
    }
    const kind = context.getKind(line);
    const isSourceLine = context.lines[line.index - 1]?.body.startsWith('File "');
    return (
      kind === 'output' &&
      !line.wrapped &&
      line.identity.kind !== 'process' &&
      !isSourceLine &&
      /[A-Za-z\d]/.test(line.body) &&
      findings.every(({ role, emitter }) => role === 'context' && emitter !== 'scheduler') &&
      !parseFrame(line.body)
    );
  });
}

export class OutputIndex {
  private readonly context: AnalysisContext;
  private readonly outputSums: Float64Array;
  private readonly quotedOutputSums: Float64Array;
  private readonly progressSums: Float64Array;
  private readonly fileRanges = new Map<number, [start: number, end: number]>();

  constructor(context: AnalysisContext) {
    const { lines } = context;
    const output = flagOutputLines(context);
    const sumWhere = (predicate: (line: Line) => boolean): Float64Array =>
      buildPrefixSums(
        lines,
        lines.map((line) => output[line.index] === true && predicate(line)),
      );
    this.context = context;
    this.outputSums = sumWhere(() => true);
    this.quotedOutputSums = sumWhere(isQuoted);
    this.progressSums = sumWhere(
      (line) =>
        PROGRESS.test(line.body) &&
        !DIAGNOSTIC.test(line.body) &&
        (line.columns ? !line.flat : (context.getTemplate(line)?.count ?? 0) >= MIN_PROGRESS_REPEATS),
    );
    for (const { file, index } of lines)
      this.fileRanges.set(file, [this.fileRanges.get(file)?.[0] ?? index, index + 1]);
  }

  private countRange(start: number, end: number, sums = this.outputSums): OutputCount {
    const subtract = (values: Float64Array): number => Math.max(0, (values[end] ?? 0) - (values[start] ?? 0));
    return { lines: subtract(sums), progressLines: subtract(this.progressSums) };
  }

  /** From the end of `finding` to `until`, a later finding of the same file, or else to the end of the file. */
  countAfter({ line, lines }: Finding, until?: Finding): OutputCount {
    const last = findEnclosingBox(this.context.lines, line)?.at(-1) ?? lines.at(-1) ?? line;
    const end = (until?.lines[0] ?? until?.line)?.index ?? this.fileRanges.get(line.file)?.[1] ?? 0;
    // In a mail, the text outside the quoted log is the sender's.
    return this.countRange(last.index + 1, end, isQuoted(line) ? this.quotedOutputSums : this.outputSums);
  }

  /** From the start of the file. */
  countBefore({ line }: Finding): OutputCount {
    return this.countRange(this.fileRanges.get(line.file)?.[0] ?? 0, line.index);
  }

  countInOtherFiles({ line }: { line: Line }): OutputCount {
    const total = this.countRange(0, this.context.lines.length);
    const own = this.countRange(...(this.fileRanges.get(line.file) ?? [0, 0]));
    return { lines: total.lines - own.lines, progressLines: total.progressLines - own.progressLines };
  }

  isOutput({ index }: Line): boolean {
    return this.countRange(index, index + 1).lines >= 1;
  }

  /** Whether the rank that printed `finding` printed nothing more, however long the other ranks continued. */
  isLastOfRank({ line }: Finding): boolean {
    const lastPosition = this.context.scanResult.rankLastPositions[this.context.getRank(line) ?? -1];
    return Boolean(lastPosition && lastPosition <= line.position + MAX_TRAILING_BYTES);
  }
}

/** Standard output is buffered, so up to this many lines can follow the error that ended the program. */
export const MAX_BUFFERED_LINES = 60;
const MIN_PROGRESS_LINES = 10;

/** More output than a flushed buffer explains. */
export const isLongOutput = ({ lines }: OutputCount): boolean => lines > MAX_BUFFERED_LINES;

export const showsProgress = (count: OutputCount): boolean =>
  isLongOutput(count) || count.progressLines >= MIN_PROGRESS_LINES;
