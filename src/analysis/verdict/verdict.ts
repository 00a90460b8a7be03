/** Builds the verdict and its alternatives from the ranking. */
import type { Conclusion } from '../../model/diagnosis.ts';
import type { Cause } from '../../model/vocabulary.ts';
import { hasMinTier } from '../../rules/tiers.ts';
import { findCommonPeer } from '../attribution/peers.ts';
import { createCandidates, type Candidate, type Ranking } from '../cause/ranking.ts';
import { assessConfidence, isCloseRival } from '../confidence/confidence.ts';
import { pickFirstOfEachRule } from '../finding-kinds.ts';
import { classifyEnding } from '../outcome/ending.ts';
import type { JobOutcome } from '../outcome/outcome.ts';
import { buildConclusion, createConclusion } from './conclusion.ts';
import { createRemark, detectLowCpu, detectOtherRuns, measureSilence } from './remarks.ts';

const MAX_ALTERNATIVES = 3;

export interface VerdictResult {
  verdict: Conclusion;
  alternatives: Conclusion[];
  winner?: Candidate;
}

function buildVerdictWithoutCause(job: JobOutcome, isPartial: boolean): Conclusion {
  const { context } = job;
  if (job.hasFailed) {
    const consequences = pickFirstOfEachRule(job.faults.filter(({ fatal }) => fatal));
    consequences.sort((a, b) => Number(b.role === 'knock-on') - Number(a.role === 'knock-on'));
    const conclusion = createConclusion(
      context,
      'general.only-consequences',
      'unknown',
      'possible',
      consequences,
    );
    return { ...conclusion, hosts: findCommonPeer(job) };
  }
  if (isPartial)
    return {
      ...createConclusion(context, 'general.not-all-read', 'unknown', 'possible', []),
      outcome: 'incomplete',
    };
  const { rule, outcome, confidence, evidence } = classifyEnding(job);
  const cause = context.ruleEngine.registry.find(rule)?.rule.cause ?? 'none';
  const positions = evidence.map((line) => ({ line, offset: 0 }));
  return { ...createConclusion(context, rule, cause, confidence, positions), outcome };
}

function selectAlternatives(job: JobOutcome, { candidates, eliminated }: Ranking, cause: Cause): Candidate[] {
  const winner = candidates[0]?.primaryFinding;
  const runnersUp = eliminated
    .filter(({ effect, reason }) => !winner || effect === 'alternative' || reason === 'later-step')
    .map(({ candidate }) => candidate)
    .filter(({ cause }) => cause);
  // Without a winner, the cause of a knock-on rule is the best guess.
  const guesses = winner ? [] : job.faults.filter(({ rule, cause }) => rule.role === 'knock-on' && cause);
  const causes = new Set<Cause | undefined>([cause, 'unknown']);
  return [...candidates, ...createCandidates(job, [...runnersUp, ...guesses])]
    .filter(
      ({ primaryFinding: rival }) => !winner || hasMinTier(rival, 'crash') || isCloseRival(winner, rival),
    )
    .filter(({ primaryFinding: rival }) => !causes.has(rival.cause) && causes.add(rival.cause))
    .slice(0, MAX_ALTERNATIVES);
}

export function buildVerdict(job: JobOutcome, ranking: Ranking, isPartial: boolean): VerdictResult {
  const { context } = job;
  const [winner] = ranking.candidates;
  let verdict = winner ? buildConclusion(job, winner) : buildVerdictWithoutCause(job, isPartial);
  verdict.confidence = assessConfidence(job, ranking, verdict.confidence);
  const alternatives = selectAlternatives(job, ranking, verdict.cause).map((rival): Conclusion => ({
    ...buildConclusion(job, rival),
    confidence: 'possible',
  }));

  const silence =
    winner && verdict.cause === 'limit.time' ? measureSilence(job, winner.primaryFinding) : undefined;
  // Slurm's CPU time of a killed step can omit its child processes, so dated progress overrules it.
  const lowCpu =
    job.hasFailed && silence?.rule !== 'general.busy-to-the-end' ? detectLowCpu(context) : undefined;
  if (silence && lowCpu) {
    alternatives.unshift({ ...verdict, confidence: 'possible', remarks: [] });
    verdict = { ...verdict, rule: 'general.idle-until-limit', cause: 'hang', confidence: 'likely' };
  }
  const discountedCount = job.notes.filter(({ reason }) => reason === 'in-good-run').length;
  const remarks = [
    lowCpu ?? silence,
    winner && detectOtherRuns(context, winner.primaryFinding),
    discountedCount > 0 && createRemark(context, 'general.discounted', { count: `${discountedCount}` }),
  ];
  verdict.remarks.push(...remarks.filter((remark) => !!remark));
  return { verdict, alternatives, winner };
}
