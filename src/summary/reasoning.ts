/** Lists the job's steps, and why each candidate won or lost. */
import { quoteLine } from '../analysis/evidence.ts';
import { isOrigin, pickFirstOfEachRule } from '../analysis/finding-kinds.ts';
import type { Finding } from '../analysis/findings.ts';
import type { Judgment } from '../analysis/heuristic.ts';
import type { JobAnalysis } from '../analysis/pipeline.ts';
import { groupBy } from '../model/collections.ts';
import type { Evidence, Reasoning, StepSummary } from '../model/diagnosis.ts';

const MAX_STEPS = 8;
const MAX_CANDIDATES = 10;

const quoteFinding = ({ context }: JobAnalysis, finding?: Finding): Evidence[] =>
  finding ? [quoteLine(context, finding.line, finding.offset)] : [];

function listSteps(analysis: JobAnalysis): Pick<Reasoning, 'steps' | 'moreSteps'> {
  const { context, steps, notes, faults, verdict, winner } = analysis;
  const selectKeyFinding = (findings: Finding[]): Finding | undefined =>
    winner && findings.includes(winner.primaryFinding)
      ? winner.primaryFinding
      : findings.toSorted((a, b) => b.weight - a.weight)[0];
  // Each per-rank file shows the same launch, so the first stands for all of them.
  const rankFile = [winner?.primaryFinding, ...steps.map(({ findings }) => findings[0])]
    .map((finding) => finding?.line.file ?? -1)
    .find((file) => context.files[file]?.rank !== undefined);
  const distinctSteps = steps.filter(({ findings }) => {
    const file = findings[0]?.line.file ?? -1;
    return context.files[file]?.rank === undefined || file === rankFile;
  });
  const summaries: StepSummary[] = distinctSteps.slice(0, MAX_STEPS).map(({ kind, outcome, findings }) => ({
    kind,
    outcome,
    evidence: quoteFinding(analysis, selectKeyFinding(findings)),
  }));
  if (steps.length === 0 && !winner)
    summaries.push({
      kind: 'command',
      outcome: verdict.outcome,
      evidence: verdict.evidence.slice(0, 1).map(({ file, line, text }) => ({ file, line, text })),
    });
  const startUp = notes.find(({ reason }) => reason === 'start-up' || reason === 'failed-set-up-command');
  if (startUp)
    summaries.unshift({
      kind: 'start-up',
      outcome: 'succeeded',
      evidence: quoteFinding(analysis, startUp.candidate),
    });
  const teardown = selectKeyFinding(faults.filter(({ emitter }) => emitter === 'scheduler'));
  if (teardown)
    summaries.push({ kind: 'teardown', outcome: 'failed', evidence: quoteFinding(analysis, teardown) });
  return { steps: summaries, moreSteps: Math.max(0, distinctSteps.length - MAX_STEPS) };
}

function listCandidates(analysis: JobAnalysis): Pick<Reasoning, 'candidates' | 'moreCandidates'> {
  const { candidates, eliminated, reason } = analysis.ranking;
  const ranked = candidates.map(({ primaryFinding: candidate }, index): Judgment =>
    index === 0
      ? { candidate, effect: 'cause', reason }
      : { candidate, effect: 'alternative', reason: 'weaker' },
  );
  const judged = Array.from(
    groupBy([...eliminated, ...analysis.notes], (judgment) => judgment.reason).values(),
  )
    .flatMap((judgments) => {
      const firsts = new Set(
        pickFirstOfEachRule(judgments.map(({ candidate }) => candidate).sort((a, b) => a.order - b.order)),
      );
      return judgments.filter(({ candidate }) => firsts.has(candidate));
    })
    .sort(
      (a, b) =>
        Number(isOrigin(b.candidate)) - Number(isOrigin(a.candidate)) ||
        b.candidate.weight - a.candidate.weight,
    );
  // Several rules may match one line, and its strongest finding stands for it.
  const judgments = Array.from(
    groupBy([...ranked, ...judged], ({ candidate }) => candidate.line).values(),
  ).flatMap(([first]) => first ?? []);
  return {
    candidates: judgments.slice(0, MAX_CANDIDATES).map(({ candidate, ...judgment }) => ({
      rule: candidate.effectiveRule.id,
      values: candidate.values,
      ...judgment,
      evidence: quoteFinding(analysis, candidate),
    })),
    moreCandidates: Math.max(0, judgments.length - MAX_CANDIDATES),
  };
}

export const summarizeReasoning = (analysis: JobAnalysis): Reasoning => ({
  ...listSteps(analysis),
  ...listCandidates(analysis),
});
