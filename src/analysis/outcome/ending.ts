/** How a job ended whose log shows no failure. */
import type { Confidence, Outcome } from '../../model/vocabulary.ts';
import { parseFrame } from '../../parse/frames.ts';
import type { Line } from '../../parse/line.ts';
import { isProgramSuccess } from '../finding-kinds.ts';
import type { Finding } from '../findings.ts';
import { showsProgress } from '../timeline/output.ts';
import type { JobOutcome } from './outcome.ts';

export interface Ending {
  rule: string;
  outcome: Outcome;
  confidence: Confidence;
  evidence: Line[];
}

const FAILURE_WORDS =
  /\b(?:failed|cannot|could not|unable to|unrecoverable|was killed|not enough|invalid|must be)\b|^usage: /i;
const BENIGN_WORDS =
  /warn|\binfo\b|\b(?:0|no|none) (?:\w+ ){0,3}failed|failed[ a-z]{0,20}\W{1,3}0\b|^(?:rm|ls|cp|mv|cat|rmdir|mkdir|grep|du|ln): /i;
const MAX_ERROR_LENGTH = 400;
const CLOSING_LINES = 2;
const MIN_BACKTRACE_FRAMES = 2;
const MAX_LINES_AFTER_CERTAIN_END = 50;
/** The C library flushes a redirected stream in blocks of this size. */
const STDIO_BLOCK_BYTES = 4096;

/** The last `count` lines of each file. */
function getClosingLines({ context }: JobOutcome, count: number): Line[] {
  const lines = context.lines.filter((line) => context.getKind(line) === 'output');
  return lines.filter(({ file }, index) => lines[index + count]?.file !== file);
}

function findSuccess(job: JobOutcome): Ending | undefined {
  const success = job.finalSuccesses.at(-1);
  if (!success) return undefined;
  const isClean = !job.notes.some(({ candidate }) => candidate.fatal || candidate.order > success.order);
  const isAtEnd = job.output.countAfter(success).lines < MAX_LINES_AFTER_CERTAIN_END;
  const confidence = isClean && isAtEnd ? 'certain' : 'likely';
  return { rule: 'general.finished', outcome: 'succeeded', confidence, evidence: [success.line] };
}

function findMissingEnd(job: JobOutcome): Ending | undefined {
  const start = job.context.findings.findLast(({ rule }) => rule.marks === 'start');
  if (!start) return undefined;
  const isEnd = (finding: Finding): boolean =>
    finding.line.file === start.line.file
      ? finding.order > start.order &&
        (isProgramSuccess(finding) ||
          (finding.rule.marks === 'end' &&
            finding.emitter === 'application' &&
            !showsProgress(job.output.countAfter(finding))))
      : job.finalSuccesses.includes(finding);
  const hasEnded =
    job.context.findings.some(isEnd) || job.closingLines.some(({ file }) => file === start.line.file);
  const lastLine = job.context.lines.findLast(
    (line) => line.file === start.line.file && job.output.isOutput(line),
  );
  const evidence = [lastLine ?? start.line, start.line];
  if (hasEnded) return undefined;
  return (
    findTrailingError(job) ?? {
      rule: 'general.end-missing',
      outcome: 'incomplete',
      confidence: 'likely',
      evidence,
    }
  );
}

function findScriptEnd({ context, output }: JobOutcome): Ending | undefined {
  const ends = context.findings.filter(({ rule }) => rule.marks === 'end' || rule.marks === 'success');
  // An epilogue without an exit status is printed after a kill too.
  const isNormalEnd = (end: Finding): boolean =>
    end.emitter === 'scheduler' ? end.rule.marks === 'success' : !showsProgress(output.countAfter(end));
  const end = ends.findLast(isNormalEnd);
  return (
    end && { rule: 'general.script-ended', outcome: 'succeeded', confidence: 'likely', evidence: [end.line] }
  );
}

function findTrailingBacktrace(job: JobOutcome): Ending | undefined {
  const { lines } = job.context;
  const isFrame = (line?: Line): boolean => line !== undefined && parseFrame(line.body) !== undefined;
  for (const last of getClosingLines(job, 1)) {
    let start = last.index + 1;
    while (lines[start - 1]?.file === last.file && isFrame(lines[start - 1])) start--;
    const heading = lines.slice(Math.max(0, start - CLOSING_LINES), start + 1);
    const isExplained = heading.some((line) => job.context.getFindings(line).length > 0);
    if (last.index + 1 - start >= MIN_BACKTRACE_FRAMES && !isExplained)
      return {
        rule: 'general.closing-backtrace',
        outcome: 'failed',
        confidence: 'possible',
        evidence: heading,
      };
  }
  return undefined;
}

function findTrailingError(job: JobOutcome): Ending | undefined {
  const line = getClosingLines(job, CLOSING_LINES).find(
    (closing) =>
      closing.body.length < MAX_ERROR_LENGTH &&
      job.output.isOutput(closing) &&
      FAILURE_WORDS.test(closing.body) &&
      !BENIGN_WORDS.test(closing.body),
  );
  return (
    line && { rule: 'general.closing-complaint', outcome: 'failed', confidence: 'possible', evidence: [line] }
  );
}

/** A killed process loses its last buffer, so its file ends at a block boundary, in the middle of a line. */
function findCutOutput(job: JobOutcome): Ending | undefined {
  const line = getClosingLines(job, 1).find(({ file, line: lineNumber }) => {
    const stats = job.context.scanResult.files[file];
    return stats?.isUnterminated && stats.lines === lineNumber && stats.bytes % STDIO_BLOCK_BYTES === 0;
  });
  return (
    line && { rule: 'general.output-cut', outcome: 'incomplete', confidence: 'likely', evidence: [line] }
  );
}

function findClosingWords({ closingLines }: JobOutcome): Ending | undefined {
  const line = closingLines.at(-1);
  return (
    line && { rule: 'general.script-ended', outcome: 'succeeded', confidence: 'possible', evidence: [line] }
  );
}

function findOnlyWarnings({ context, output }: JobOutcome): Ending | undefined {
  const warnings = context.findings.filter(({ role }) => role === 'harmless');
  const [first] = warnings;
  if (!first || output.countBefore(first).lines + output.countInOtherFiles(first).lines > warnings.length)
    return undefined;
  if (showsProgress(output.countAfter(first))) return undefined;
  const evidence = warnings.map(({ line }) => line);
  return { rule: 'general.only-warnings', outcome: 'undetermined', confidence: 'likely', evidence };
}

/** The first that applies decides. */
export const ENDING_DETECTORS = [
  findMissingEnd,
  findSuccess,
  findScriptEnd,
  findTrailingBacktrace,
  findTrailingError,
  findCutOutput,
  findClosingWords,
  findOnlyWarnings,
];

export function classifyEnding(job: JobOutcome): Ending {
  for (const detectEnding of ENDING_DETECTORS) {
    const ending = detectEnding(job);
    if (ending) return ending;
  }
  const evidence = job.context.files.length === 1 ? job.context.lines.slice(-1) : [];
  return { rule: 'general.no-failure', outcome: 'undetermined', confidence: 'possible', evidence };
}
