/** The interface of the heuristics that eliminate candidates. */
import type { Effect, Reason } from '../model/vocabulary.ts';
import type { Finding } from './findings.ts';

export interface Judgment {
  candidate: Finding;
  effect: Effect;
  reason: Reason;
}

/** `findings` are those that no earlier heuristic has eliminated, in printed order. It changes nothing. */
export type Heuristic<Job> = (job: Job, findings: Finding[]) => Judgment[];

export const judgeAll = (candidates: Finding[], effect: Effect, reason: Reason): Judgment[] =>
  candidates.map((candidate) => ({ candidate, effect, reason }));

export function applyHeuristics<Job>(
  heuristics: Heuristic<Job>[],
  job: Job,
  findings: Finding[],
): { remaining: Finding[]; judgments: Judgment[] } {
  const judgments = new Map<Finding, Judgment>();
  let remaining = findings;
  for (const heuristic of heuristics) {
    for (const judgment of heuristic(job, remaining)) judgments.set(judgment.candidate, judgment);
    remaining = remaining.filter((finding) => !judgments.has(finding));
  }
  return { remaining, judgments: [...judgments.values()] };
}
