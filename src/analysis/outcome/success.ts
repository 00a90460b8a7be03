/** The end markers of a job's programs. */
import { groupBy } from '../../model/collections.ts';
import type { Line } from '../../parse/line.ts';
import { isProgramSuccess } from '../finding-kinds.ts';
import type { Finding } from '../findings.ts';
import type { AnalysisContext } from '../context.ts';
import type { OutputIndex } from '../timeline/output.ts';

/** A timing table or the script's own output may follow the end marker. */
const MAX_CLOSING_LINES = 150;

/** The last end marker of each file, unless another run follows it. */
export function findFinalSuccesses(context: AnalysisContext, output: OutputIndex): Finding[] {
  const lastByFile = new Map(
    context.findings
      .filter((finding) => isProgramSuccess(finding) || finding.rule.marks === 'start')
      .map((finding) => [finding.line.file, finding]),
  );
  return [...lastByFile.values()].filter(
    (marker) => isProgramSuccess(marker) && output.countAfter(marker).progressLines <= MAX_CLOSING_LINES,
  );
}

const CLOSING_WORDS =
  /\b(?:done|finish(?:ed)?|completed?|success(?:ful(?:ly)?)?|pass(?:ed)?|good-?bye|exiting normally|end of|end job|ended)(?![a-z])/i;
const TIMING_SUMMARY =
  /\b(?:total|elapsed|execution|wall|run|overall|final|compute|computation|solve|cpu)[ _-]?(?:[a-z]+ )?(?:time|clock)\b\D{0,24}\d|\b(?:took|time taken|elapsed)\b\D{0,24}\d|^(?:real|user|sys) [\d.]+$/i;
const UNFINISHED =
  /\b(?:not|no|un\w+|fail\w*|error|before|wait\w*|start\w*|load\w*|init\w*|read\w*|set-?up|step|epoch|iter\w*|batch)\b|\d ?%|\.\.\.$/i;
const MAX_CLOSING_WORD_LINES = 3;
/** A message that repeats more often reports progress. */
const MAX_CLOSING_REPEATS = 3;

/** For each file whose last lines are a timing summary or say that the work is done, that line. */
export function findClosingLines(context: AnalysisContext, output: OutputIndex): Line[] {
  const isClosing = (line: Line): boolean =>
    line.body.length < 200 &&
    (CLOSING_WORDS.test(line.body) || TIMING_SUMMARY.test(line.body)) &&
    !UNFINISHED.test(line.body) &&
    (context.getTemplate(line)?.count ?? 1) <= MAX_CLOSING_REPEATS;
  const outputByFile = groupBy(
    context.lines.filter((line) => output.isOutput(line)),
    ({ file }) => file,
  );
  return [...outputByFile.values()].flatMap(
    (lines) => lines.slice(-MAX_CLOSING_WORD_LINES).findLast(isClosing) ?? [],
  );
}

export const hasFinalSuccessElsewhere = (
  { finalSuccesses }: { finalSuccesses: Finding[] },
  { line }: Finding,
): boolean => finalSuccesses.some((success) => success.line.file !== line.file);
