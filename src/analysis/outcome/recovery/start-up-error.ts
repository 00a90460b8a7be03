import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { isBareKill, isFault, isOrigin, isSetupError } from '../../finding-kinds.ts';
import { showsProgress } from '../../timeline/output.ts';
import { hasMinTier } from '../../../rules/tiers.ts';

/** Whether the failure is that of a program which the shell did start. */
function isFailureOfStartedProgram(finding: Finding): boolean {
  if (!isFault(finding) || (finding.emitter === 'shell' && !finding.fatal)) return false;
  if (finding.rule.marks === 'missing-input' || finding.cause === 'env.executable') return false;
  if (finding.emitter === 'scheduler') return isOrigin(finding);
  if (finding.emitter === 'library' || isBareKill(finding)) return true;
  return isOrigin(finding) && (hasMinTier(finding, 'crash') || (finding.fatal && finding.tier === 'wrapper'));
}

/** The shell continues after an error, so it explains only a program that could not start. */
export function noteStartUpErrors({ context, output }: JobModel, findings: Finding[]): Judgment[] {
  const failures = findings.filter(isFailureOfStartedProgram);
  const lastFailure = failures.at(-1);
  const isFollowedByProgram = (finding: Finding): boolean =>
    [failures[0], lastFailure].some(
      (failure) => failure && (failure.line.file !== finding.line.file || failure.order > finding.order),
    );
  const survived = findings.filter((finding) => {
    if (!isOrigin(finding) || finding.fatal) return false;
    if (context.getFindings(finding.line).some(({ rule }) => rule.marks === 'profile')) return true;
    if (finding.emitter !== 'shell' || finding.cause?.startsWith('env.') !== true) return false;
    return (
      isFollowedByProgram(finding) ||
      (isSetupError(finding) && showsProgress(output.countInOtherFiles(finding)))
    );
  });
  return judgeAll(survived, 'note', 'start-up');
}
