/** Splits each file into the launches and commands that printed an error or an end marker, with their outcomes. */
import type { StepKind } from '../../model/vocabulary.ts';
import type { Rule } from '../../rules/rule.ts';
import { hasMinTier } from '../../rules/tiers.ts';
import {
  groupByFile,
  hasCause,
  isBareKill,
  isExplanation,
  isFault,
  isFromParallelStep,
  isOrigin,
  isProgramSuccess,
  isSetupError,
  needsReason,
} from '../finding-kinds.ts';
import type { Finding } from '../findings.ts';
import type { JobModel } from '../job.ts';
import { showsProgress } from '../timeline/output.ts';
import { groupRecords, type ErrorRecord } from '../timeline/records.ts';

export interface Step {
  kind: StepKind;
  outcome: 'failed' | 'succeeded';
  findings: Finding[];
  /** The first finding of each rule. */
  representatives: Map<Rule, Finding>;
  /** It began with its error, directly after a failed step: the script's next command. */
  isFollowUp: boolean;
  /** The launcher or the shell has reported its end. */
  isTerminated: boolean;
}

const isTerminationReport = ({ emitter, fatal, rule }: Finding): boolean =>
  fatal && (emitter === 'launcher' || rule.ending !== undefined);

const isSerialError = ({ findings, strongest }: ErrorRecord): boolean =>
  isOrigin(strongest) &&
  !strongest.rule.ending &&
  strongest.rule.marks !== 'abort' &&
  hasCause(strongest, ['app.error', 'env.executable', 'env.library']) &&
  !findings.some(isFromParallelStep);

/** `isAfterParallelStep`: no rank or launcher reports anything after this record. */
function isNextCommand(step: Step, record: ErrorRecord, isAfterParallelStep: boolean): boolean {
  const { strongest, findings } = record;
  if (step.representatives.has(strongest.effectiveRule)) return false;
  const earlier = [...step.representatives.values()];
  if (strongest.emitter === 'launcher')
    return (
      hasCause(strongest, ['env.executable', 'launch.usage', 'launch.resources']) &&
      earlier.some((finding) => isOrigin(finding) && finding.rule.ending)
    );
  if (!isSerialError(record)) return false;
  // An application's message may be flushed after the report of the abort that it led to.
  const mayBeBuffered = strongest.emitter === 'application';
  if (mayBeBuffered && earlier.some((finding) => finding.fatal && finding.cause === 'app.error'))
    return false;
  if (earlier.some((finding) => isExplanation(finding) && (finding.fatal || finding.emitter === 'runtime')))
    return true;
  const isMissingInput = findings.some(
    ({ rule, emitter }) => rule.marks === 'missing-input' || emitter === 'shell',
  );
  if (isMissingInput && earlier.some(isBareKill)) return true;
  if (!isAfterParallelStep) return false;
  if (isMissingInput)
    return earlier.some((finding) => finding.fatal || (isOrigin(finding) && !isSetupError(finding)));
  return earlier.some((finding) =>
    mayBeBuffered
      ? isTerminationReport(finding)
      : finding.fatal || (isOrigin(finding) && hasMinTier(finding, 'specific-fault')),
  );
}

/** A follow-up command's own closing lines, or the launcher's report of its exit status. */
const continuesFollowUp = (step: Step, failedStep: Step, { strongest }: ErrorRecord): boolean =>
  step.isFollowUp &&
  ((failedStep.isTerminated && needsReason(strongest)) ||
    (!isFromParallelStep(strongest) &&
      strongest.pack === step.findings.at(-1)?.pack &&
      !strongest.rule.ending));

function addRecord(step: Step, { findings }: ErrorRecord): void {
  for (const finding of findings.filter(isFault)) {
    step.findings.push(finding);
    if (!step.representatives.has(finding.effectiveRule))
      step.representatives.set(finding.effectiveRule, finding);
    if (isFromParallelStep(finding)) step.kind = 'launch';
    step.isTerminated ||= isTerminationReport(finding);
  }
}

function splitFile(job: JobModel, findings: Finding[]): Step[] {
  const lastParallelOrder =
    findings.findLast((finding) => isFault(finding) && isFromParallelStep(finding))?.order ?? -1;
  const steps: Step[] = [];
  const createStep = (outcome: Step['outcome'], isFollowUp = false): Step => {
    const step: Step = {
      kind: 'command',
      outcome,
      findings: [],
      representatives: new Map(),
      isFollowUp,
      isTerminated: false,
    };
    steps.push(step);
    return step;
  };
  // It stays open after a follow-up, which may in fact be one of its victims.
  let failedStep: Step | undefined;
  let previous: Finding | undefined;
  for (const record of groupRecords(job, findings)) {
    const first = record.findings[0] ?? record.strongest;
    const isAfterProgress = previous !== undefined && showsProgress(job.output.countAfter(previous, first));
    const lastStep = steps.at(-1);
    previous = record.findings.at(-1);
    if (record.findings.every(isProgramSuccess)) {
      // Some ranks print their end marker while others fail, so only a terminated step ends here.
      if (failedStep && !failedStep.isTerminated) continue;
      (lastStep?.outcome === 'succeeded' && !isAfterProgress
        ? lastStep
        : createStep('succeeded')
      ).findings.push(first);
      failedStep = undefined;
    } else if (!failedStep || (failedStep.isTerminated && isAfterProgress))
      addRecord((failedStep = createStep('failed')), record);
    else if (isNextCommand(failedStep, record, first.order > lastParallelOrder))
      addRecord(
        lastStep?.isFollowUp && !lastStep.isTerminated ? lastStep : createStep('failed', true),
        record,
      );
    else {
      addRecord(lastStep && continuesFollowUp(lastStep, failedStep, record) ? lastStep : failedStep, record);
    }
  }
  return steps;
}

/** In printed order. The scheduler and the kernel report on the whole job, so their findings are in no step. */
export function splitSteps(job: JobModel, findings: Finding[]): Step[] {
  const events = findings.filter(
    (finding) =>
      isProgramSuccess(finding) ||
      (isFault(finding) && finding.emitter !== 'scheduler' && finding.emitter !== 'kernel'),
  );
  return [...groupByFile(events).values()].flatMap((fileEvents) => splitFile(job, fileEvents));
}
