import { judgeAll, type Judgment } from '../../heuristic.ts';
import { isUnclassifiedError, type Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { hasMinTier } from '../../../rules/tiers.ts';
import {
  groupByFile,
  isExplanation,
  isExternalEnd,
  isOrigin,
  isProgramSuccess,
  isSetupError,
} from '../../finding-kinds.ts';
import { isLongOutput, MAX_BUFFERED_LINES, showsProgress } from '../../timeline/output.ts';
import { hasFinalSuccessElsewhere } from '../success.ts';
import { hasFallback } from './fallback.ts';

const MAX_LINES_AFTER_WRAPPER = 4;
const MAX_LINES_AFTER_SETUP_ERROR = 30;
/** A line that opens with the word is an error report, and its reason or the script's last line may follow. */
const ERROR_HEADING = /^\W*(?:[\w.-]+: )?error(?:\W*$|[\])]? ?[:!]| (?:in|on|from)(?: \S+){1,3}$)/i;
const MAX_LINES_AFTER_HEADING = 2;

/** Where nothing else shows a failure, a graver message may be followed by more buffered output. */
function getMaxTrailingLines(finding: Finding): number {
  const { body } = finding.line;
  if (/\b(?:fatal|abort(?:ing|ed)?|stopping|exiting)\b/i.test(body)) return MAX_BUFFERED_LINES;
  // In an indented list of fields, `Error:` is a label.
  if (isUnclassifiedError(finding))
    return ERROR_HEADING.test(body) && !/^ .*: {3}/.test(finding.line.text) ? MAX_LINES_AFTER_HEADING : 0;
  if (hasFallback(finding) && !/\bERROR\b|Error\b/.test(body)) return 1;
  return hasMinTier(finding, 'crash') ? MAX_BUFFERED_LINES : MAX_LINES_AFTER_WRAPPER;
}

/** An error that is not always fatal was survived if the job printed progress or an end marker after it. */
export function noteSurvivedErrors(job: JobModel, findings: Finding[]): Judgment[] {
  const { output } = job;
  const hasDeath = findings.some(({ fatal }) => fatal);
  const ends = findings.filter(({ rule }) => rule.marks === 'success' || rule.marks === 'end');
  const endedFiles = [
    ...new Set([...ends.map(({ line }) => line), ...job.closingLines].map(({ file }) => file)),
  ];

  function isSurvivedWithoutDeath(finding: Finding): boolean {
    if (hasFinalSuccessElsewhere(job, finding)) return true;
    // Slurm's daemons report errors of their own while they clean up after a program that has finished.
    if (finding.rule.fallback && finding.emitter !== 'library' && endedFiles.includes(finding.line.file))
      return true;
    const isMinor = !hasMinTier(finding, 'crash') || hasFallback(finding);
    const isEndElsewhere = endedFiles.some((file) => file !== finding.line.file);
    if (isMinor && isEndElsewhere && showsProgress(output.countInOtherFiles(finding))) return true;
    // A shell trace is no output, but it shows that the script continued.
    const lineCount = job.context.scanResult.files[finding.line.file]?.lines ?? 0;
    if (isSetupError(finding) && lineCount - finding.line.line > MAX_LINES_AFTER_SETUP_ERROR) return true;
    return output.countAfter(finding).lines > getMaxTrailingLines(finding);
  }

  function isSurvivedBefore(finding: Finding, death?: Finding, laterError?: Finding): boolean {
    if (output.isLastOfRank(finding)) return false;
    const after = output.countAfter(finding, death);
    // Buffered output can separate an abort from its reason, so less of it counts only if another reason follows.
    const isReplaced = laterError !== undefined && showsProgress(output.countAfter(finding, laterError));
    return isLongOutput(after) || isReplaced;
  }

  const survived: Finding[] = [];
  for (const fileFindings of groupByFile(findings).values()) {
    let death: Finding | undefined;
    let laterError: Finding | undefined;
    let hasSucceeded = false;
    for (const finding of fileFindings.toReversed()) {
      if (isProgramSuccess(finding)) hasSucceeded = true;
      else if (finding.fatal) {
        [death, hasSucceeded] = [finding, false];
        if (isExplanation(finding) || isExternalEnd(finding)) laterError = finding;
        else if (isOrigin(finding) && finding.emitter === 'launcher') laterError = undefined;
      } else if (isOrigin(finding)) {
        const isSurvived =
          hasSucceeded ||
          (hasDeath ? isSurvivedBefore(finding, death, laterError) : isSurvivedWithoutDeath(finding));
        if (isSurvived) survived.push(finding);
        else if (isExplanation(finding) && finding.rule.marks !== 'missing-input') laterError = finding;
      }
    }
  }
  return judgeAll(survived, 'note', 'progress-followed');
}
