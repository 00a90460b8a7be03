import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import {
  groupByFile,
  hasCause,
  isBareKill,
  isExplanation,
  isExternalEnd,
  isFault,
  isFromParallelStep,
  isProgramSuccess,
} from '../../finding-kinds.ts';
import { showsProgress } from '../../timeline/output.ts';

/** A helper command that fails before the program starts, such as a version check, does not end the script. */
export function noteFailedSetupCommand({ output }: JobModel, findings: Finding[]): Judgment[] {
  const errors = [...groupByFile(findings).values()].flatMap((fileFindings) => {
    const events = fileFindings.filter((finding) => isFault(finding) || isProgramSuccess(finding));
    const [first] = events;
    if (!first || output.countBefore(first).progressLines > 0) return [];
    const runIndex = events.findIndex(
      (event, index) => index > 0 && showsProgress(output.countAfter(events[index - 1] ?? event, event)),
    );
    const [setup, run] = [events.slice(0, Math.max(0, runIndex)), events.slice(runIndex)];
    const isSerialException = (finding: Finding): boolean =>
      !isFromParallelStep(finding) &&
      (finding.emitter === 'runtime' || !finding.fatal) &&
      hasCause(finding, ['app.error', 'env.library', 'env.executable']);
    const showsRun = (finding: Finding): boolean =>
      isProgramSuccess(finding) ||
      isBareKill(finding) ||
      isExternalEnd(finding) ||
      (isExplanation(finding) && finding.rule.marks !== 'missing-input' && finding.emitter !== 'shell');
    return setup.every(isSerialException) && run.some(showsRun) ? setup.filter(({ fatal }) => fatal) : [];
  });
  return judgeAll(errors, 'note', 'failed-set-up-command');
}
