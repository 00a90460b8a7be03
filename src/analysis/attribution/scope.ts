import type { Conclusion } from '../../model/diagnosis.ts';
import type { Candidate } from '../cause/ranking.ts';
import type { Finding } from '../findings.ts';
import type { JobOutcome } from '../outcome/outcome.ts';

export interface Culprit extends Pick<Conclusion, 'ranks' | 'hosts' | 'links'> {
  /** So many processes fail alike that none is named. */
  identicalCount?: number;
  /** Labels or the job's size show that `identicalCount` counts processes, and not repetitions. */
  countsProcesses?: boolean;
  /** The message that gave the name, where the fault's own gives none. */
  terminationReport?: Finding;
  /** The rank is named because it alone is missing from the reports. */
  absent?: boolean;
}

export const NO_CULPRIT: Culprit = { ranks: [], hosts: [], links: [] };
export const MAX_CULPRITS = 4;

export type AttributionScope = Pick<JobOutcome, 'context' | 'subjects' | 'output' | 'faults'>;

/** The job has at least this many hosts. */
export const countHosts = ({ context, subjects }: AttributionScope): number =>
  Math.max(subjects.knownHosts.size, context.scanResult.hosts.length, Number(context.facts.nodes) || 0);

/** Leaves out the other steps of the candidate's files, so that a fault never takes the dead rank of another step. */
export function createScope(
  { context, subjects, output, faults, steps }: JobOutcome,
  { findings }: Candidate,
): AttributionScope {
  const own = new Set(findings);
  const ownSteps = new Set(steps.filter((step) => step.findings.some((finding) => own.has(finding))));
  const files = new Set(Array.from(ownSteps, (step) => step.findings[0]?.line.file));
  const isOtherStep = (step: (typeof steps)[number]): boolean =>
    !ownSteps.has(step) && (step.isFollowUp || files.has(step.findings[0]?.line.file));
  const excluded = new Set(steps.filter(isOtherStep).flatMap((step) => step.findings));
  return { context, subjects, output, faults: faults.filter((finding) => !excluded.has(finding)) };
}
