/** The way from the first fault to the job's end, and who took which part in it. */
import { groupBy } from '../model/collections.ts';
import { isBareKill } from '../analysis/finding-kinds.ts';
import type { JobAnalysis } from '../analysis/pipeline.ts';
import type { ProcessSummary, ChainStep, LineSet } from '../model/diagnosis.ts';
import { quoteLine } from '../analysis/evidence.ts';
import { isMultiMessageLine, supportsFinding, type Finding } from '../analysis/findings.ts';
import { foldProcessSet, ProcessSet } from '../analysis/process-set.ts';
import type { AnalysisContext } from '../analysis/context.ts';
import { countSteps } from './step-counts.ts';

const MAX_STEPS_PER_ROLE = 5;
const MAX_SUMMARY_IDS = 1 << 17;
const ROLE_ORDER: ChainStep['role'][] = ['origin', 'knock-on', 'teardown'];

export function buildChain({ context, subjects, faults, verdict, winner }: JobAnalysis): {
  chain: ChainStep[];
  /** In the order of `chain`. */
  chainLines: LineSet[];
  census: ProcessSummary;
} {
  const isFirstFault = (finding: Finding): boolean =>
    winner !== undefined && supportsFinding(finding, winner.primaryFinding);
  const isStep = (finding: Finding): boolean =>
    isFirstFault(finding) ||
    finding.role === 'knock-on' ||
    finding.role === 'teardown' ||
    (finding.role === 'origin' && finding.fatal);
  // Several rules may know one line; it counts for the first fault, else for the heaviest.
  const getPriority = (finding: Finding): number =>
    isFirstFault(finding) ? Infinity : isStep(finding) ? finding.weight : 0;
  const ownsLine = (finding: Finding): boolean =>
    isMultiMessageLine(finding.line) ||
    !context.getFindings(finding.line).some((other) => getPriority(other) > getPriority(finding));
  const members = faults.filter((finding) => isStep(finding) && ownsLine(finding));
  // A crash takes several kinds of line, which are one step where few processes crash.
  const getPid = (finding: Finding): number | undefined => subjects.getSubject(finding).pid;
  const crashes = new Map(
    members
      .filter(({ values }) => values.signal)
      .reverse()
      .map((finding) => [getPid(finding), finding]),
  );
  crashes.delete(undefined);
  const getStepFinding = (finding: Finding): Finding =>
    (crashes.size <= 2 && crashes.get(getPid(finding))) || finding;

  const groups = groupBy(members, (finding) =>
    [finding, getStepFinding(finding)].some(isFirstFault) ? undefined : getStepFinding(finding).effectiveRule,
  );
  const victims = new ProcessSet();
  const culprits = new ProcessSet();
  for (const rank of verdict.ranks) culprits.ranks.add(rank);
  for (const host of verdict.hosts) culprits.hosts.add(context.getHostId(host));
  const counts = countSteps(context, subjects, [...groups.values()]);
  const steps = counts.flatMap(({ findings, processes, lineSet, ...extent }): [ChainStep, LineSet][] => {
    const isOrigin = winner !== undefined && findings.includes(winner.primaryFinding);
    const primaryFinding = isOrigin ? winner.primaryFinding : findings[0] && getStepFinding(findings[0]);
    if (!primaryFinding) return [];
    victims.add(processes);
    if (!isOrigin) removeCulprits(processes, culprits);
    // What a second kill or exit means is not what it would mean alone.
    const rule =
      primaryFinding.role === 'teardown' || primaryFinding.cause === 'runtime.bug'
        ? primaryFinding.effectiveRule.id
        : primaryFinding.rule.id;
    const role = isOrigin
      ? 'origin'
      : primaryFinding.role === 'teardown' || isBareKill(primaryFinding)
        ? 'teardown'
        : 'knock-on';
    const evidence = [quoteLine(context, primaryFinding.line, primaryFinding.offset)];
    const step: ChainStep = {
      rule: isOrigin ? verdict.rule : rule,
      role,
      values: isOrigin ? verdict.values : primaryFinding.values,
      ...extent,
      ...foldProcessSet(processes, context.hosts),
      evidence,
    };
    return [[step, lineSet]];
  });
  const listed = ROLE_ORDER.flatMap((role) =>
    steps.filter(([step]) => step.role === role).slice(0, MAX_STEPS_PER_ROLE),
  );
  return {
    chain: listed.map(([step]) => step),
    chainLines: listed.map(([, lineSet]) => lineSet),
    census: summarizeProcesses(context, culprits, victims),
  };
}

/** A step that is about the culprits alone keeps them. A culprit's host stays where it may run victims too. */
function removeCulprits(processes: ProcessSet, culprits: ProcessSet): void {
  const kind = processes.ranks.size > 0 ? 'ranks' : 'hosts';
  const others = new ProcessSet().add(processes)[kind].removeAll(culprits[kind]);
  if (others.size > 0) processes[kind].removeAll(culprits[kind]);
}

function summarizeProcesses(
  context: AnalysisContext,
  culprits: ProcessSet,
  victims: ProcessSet,
): ProcessSummary {
  const others = new ProcessSet();
  const { rankLastPositions: rankLast } = context.scanResult;
  others.ranks.addMatchingBelow(rankLast.length, (rank) => rankLast[rank] !== 0);
  for (const { rank } of context.files) if (rank !== undefined) others.ranks.add(rank);
  others.hosts.addMatchingBelow(context.hosts.length, () => true);
  for (const kind of ['ranks', 'hosts'] as const) {
    others[kind].removeAll(victims[kind]).removeAll(culprits[kind]);
    victims[kind].removeAll(culprits[kind]);
  }
  const foldAll = (processes: ProcessSet): ReturnType<typeof foldProcessSet> =>
    foldProcessSet(processes, context.hosts, MAX_SUMMARY_IDS);
  const [culprit, victim, other] = [foldAll(culprits), foldAll(victims), foldAll(others)];
  return {
    ranks: { culprit: culprit.ranks, victim: victim.ranks, other: other.ranks },
    hosts: { culprit: culprit.hosts, victim: victim.hosts, other: other.hosts },
  };
}
