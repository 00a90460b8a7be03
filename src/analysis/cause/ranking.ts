/** Ranks the faults that may have begun the failure. */
import { groupBy } from '../../model/collections.ts';
import type { Reason } from '../../model/vocabulary.ts';
import { isOrigin, needsReason } from '../finding-kinds.ts';
import { isUnclassifiedError, type Finding } from '../findings.ts';
import { applyHeuristics, type Heuristic, type Judgment } from '../heuristic.ts';
import type { JobOutcome } from '../outcome/outcome.ts';
import { compareEvents } from '../timeline/order.ts';
import { demoteCrashAfterAbort } from './heuristics/after-abort.ts';
import { demoteLateErrors } from './heuristics/after-failure.ts';
import { demoteEndAfterFailure } from './heuristics/end-after-failure.ts';
import { demoteExplained } from './heuristics/explained.ts';
import { demoteLaterCommands } from './heuristics/later-command.ts';
import { demoteLaterSteps } from './heuristics/later-step.ts';
import { demoteTeardown } from './heuristics/teardown.ts';
import { demoteVictims } from './heuristics/victim.ts';

/** The findings of one effective rule. */
export interface Candidate {
  primaryFinding: Finding;
  findings: Finding[];
}

export interface Ranking {
  /** Those that no heuristic eliminated, best first. */
  candidates: Candidate[];
  /** Why the first candidate won. */
  reason: Reason;
  eliminated: Judgment[];
}

export const CAUSE_HEURISTICS: Heuristic<JobOutcome>[] = [
  demoteLaterCommands,
  demoteExplained,
  demoteTeardown,
  demoteVictims,
  demoteLaterSteps,
  demoteCrashAfterAbort,
  demoteEndAfterFailure,
  demoteLateErrors,
];

const MAX_ERROR_BLOCK_GAP_LINES = 3;

/** Of unclassified errors, the start of the last block before the failure tells most; else the earliest finding. */
function selectPrimaryFinding({ context, faults }: JobOutcome, first: Finding, findings: Finding[]): Finding {
  if (!isUnclassifiedError(first))
    return findings.reduce((earliest, finding) =>
      finding.line.file !== earliest.line.file && compareEvents(context, finding, earliest) === 'before'
        ? finding
        : earliest,
    );
  const death = faults.find(({ fatal, order }) => fatal && order > first.order);
  let primary = findings.findLast(({ order }) => order < (death?.order ?? Infinity)) ?? first;
  for (const earlier of findings.toReversed())
    if (earlier.order < primary.order && primary.line.index - earlier.line.index <= MAX_ERROR_BLOCK_GAP_LINES)
      primary = earlier;
  return primary;
}

export function createCandidates(job: JobOutcome, origins: Finding[]): Candidate[] {
  const candidates = Array.from(groupBy(origins, ({ effectiveRule }) => effectiveRule).values()).flatMap(
    (findings) =>
      findings[0] ? { primaryFinding: selectPrimaryFinding(job, findings[0], findings), findings } : [],
  );
  return candidates.sort(({ primaryFinding: a }, { primaryFinding: b }) => {
    if (a.weight !== b.weight) return b.weight - a.weight;
    const order = compareEvents(job.context, a, b);
    return order === 'unknown' ? a.order - b.order : order === 'before' ? -1 : 1;
  });
}

/** An unclassified error explains an abort or an exit status, and nothing else. */
function findAbortReasonCandidate([best, ...others]: Candidate[]): Candidate | undefined {
  if (!best || !needsReason(best.primaryFinding)) return undefined;
  const { order, cause } = best.primaryFinding;
  return others.find(
    ({ primaryFinding }) =>
      isUnclassifiedError(primaryFinding) && (primaryFinding.order < order || cause === 'app.error'),
  );
}

export function rankCandidates(job: JobOutcome): Ranking {
  const { remaining, judgments } = applyHeuristics(CAUSE_HEURISTICS, job, job.faults.filter(isOrigin));
  const candidates = createCandidates(job, remaining);
  const abortReason = findAbortReasonCandidate(candidates);
  return {
    candidates: abortReason
      ? [abortReason, ...candidates.filter((other) => other !== abortReason)]
      : candidates,
    reason: abortReason ? 'abort-reason' : 'strongest',
    eliminated: [...judgments, ...job.uncheckedRecords],
  };
}
