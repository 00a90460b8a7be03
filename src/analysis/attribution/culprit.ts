/** Names where the fault began, and nobody where the log does not show it. */
import { expandRanges } from '../../parse/number-ranges.ts';
import type { Cause } from '../../model/vocabulary.ts';
import type { Candidate } from '../cause/ranking.ts';
import type { Finding } from '../findings.ts';
import { isBareKill } from '../finding-kinds.ts';
import type { JobOutcome } from '../outcome/outcome.ts';
import { blameLinks, blamePeers } from './peers.ts';
import {
  countHosts,
  createScope,
  MAX_CULPRITS,
  NO_CULPRIT,
  type AttributionScope,
  type Culprit,
} from './scope.ts';
import {
  collectProcesses,
  countUnrankedProcesses,
  countUnsampledLines,
  addTerminatedProcess,
} from './termination-reports.ts';

const PRE_INIT_CAUSES: (Cause | undefined)[] = ['launch.pmi', 'launch.usage', 'env.library', 'network.setup'];
/** The smallest jobs in which two, three and four failing ranks still stand out. */
const MIN_WORLD_SIZES = [5, 24, 32];

/** Whom the findings name, else whom the launcher does. `count` is how many processes fail in this way. */
function collectFailedProcesses(
  scope: AttributionScope,
  { primaryFinding, findings }: Candidate,
): Culprit & { count: number } {
  const { context, subjects } = scope;
  // srun names one task that ran out of memory, however many nodes report a kill.
  const memoryFindings = scope.faults.filter(
    ({ cause, weight }) => cause === 'memory.host' && Math.abs(weight - primaryFinding.weight) <= 2,
  );
  const unranked = countUnrankedProcesses(
    scope,
    primaryFinding.cause === 'memory.host' ? memoryFindings : findings,
  );
  const own = collectProcesses(
    scope,
    findings.filter(({ blame }) => blame !== 'nobody'),
  );
  // A lone rank may repeat itself for ever.
  const unseen = own.ranks.length === 1 ? 0 : countUnsampledLines(context, findings);
  const isRare = unranked + unseen <= (subjects.worldSize > 3 ? 2 : 1);
  const isOneProcess = primaryFinding.rule.ending
    ? own.hosts.length <= 1
    : primaryFinding.blame === 'process';
  const reported =
    own.ranks.length === 0 && isOneProcess ? addTerminatedProcess(scope, primaryFinding, own) : undefined;
  // One rank that fails in each of several runs prints its error as often as it is reported.
  const isRepeated = reported?.ranks.length === 1 && reported.reportCount >= unranked + unseen;
  const found = reported && (isRare || isRepeated) ? reported : { ...own, terminationReport: undefined };
  const { hosts, terminationReport } = found;
  // Until MPI_Init has done its work, every process may take itself for rank 0.
  const ranks = subjects.worldSize === 1 && PRE_INIT_CAUSES.includes(primaryFinding.cause) ? [] : found.ranks;
  // MPICH prints one error twice, once without its rank.
  const others = terminationReport || unranked <= 2 * ranks.length ? 0 : unranked;
  return {
    ranks,
    hosts,
    links: [],
    terminationReport,
    count: Math.max(ranks.length, others, hosts.length) + unseen,
  };
}

/** On a single node, the local rank by which torchrun names a failed worker is its rank. */
function findOnlyLocalRank(scope: AttributionScope): number | undefined {
  const [report, another] = scope.faults.filter(({ values }) => values.localRank);
  const isSingleNode =
    countHosts(scope) <= 1 && scope.subjects.worldSize <= 1 && !scope.context.facts.scheduler;
  return report && !another && isSingleNode ? Number(report.values.localRank) : undefined;
}

function blameProcess(scope: AttributionScope, candidate: Candidate): Culprit {
  const { context, subjects } = scope;
  const { primaryFinding, findings } = candidate;
  const { count, ...failing } = collectFailedProcesses(scope, candidate);
  const { ranks, hosts } = failing;
  const hostCount = countHosts(scope);
  const hasPids = findings.every((finding) => subjects.getSubject(finding).pid);
  const countsProcesses =
    count <= Math.max(ranks.length, hosts.length, subjects.worldSize, hasPids ? findings.length : 0);
  const allAlike = { ...NO_CULPRIT, identicalCount: count, countsProcesses };
  const hostsAlone = { ...failing, ranks: [] };
  if (hosts.length > MAX_CULPRITS) return allAlike;
  if (primaryFinding.blame === 'host') {
    const isListed = findings.every(({ values }) => values.host ?? values.hosts);
    return hosts.length === 1 || hosts.length < hostCount || isListed ? hostsAlone : allAlike;
  }
  const localRank = findOnlyLocalRank(scope);
  if (count <= 1 && ranks.length === 0 && localRank !== undefined) return { ...failing, ranks: [localRank] };
  if (count <= 1 && hosts.length + ranks.length === 0 && primaryFinding.cause !== 'memory.host') {
    // Intel MPI lists the ranks that it killed, so one that left by itself is missing from the list.
    const killed = scope.faults.filter((finding) => isBareKill(finding) && finding.values.rank);
    return findAbsentRank(scope, killed);
  }
  // Hydra kills the ranks beside one that has left, and reports those: only their node is sure.
  if (count === 1 && hosts.length === 1 && isBareKill(primaryFinding) && context.facts.launcher === 'hydra')
    return hostsAlone;
  if (
    count <= 1 ||
    (count === ranks.length && subjects.worldSize >= (MIN_WORLD_SIZES[count - 2] ?? Infinity))
  )
    return failing;
  const isWidespread = primaryFinding.cause === 'memory.host' && count > MAX_CULPRITS && count > ranks.length;
  // Daemons report for their own hosts, and their launcher's host is a sound one.
  const isFew =
    primaryFinding.line.identity.kind === 'daemon' || hosts.length === 1
      ? hosts.length < hostCount
      : hosts.length <= hostCount / 2;
  return isFew && hosts.length > 0 && !isWidespread ? hostsAlone : allAlike;
}

/** The one rank missing from reports that all others give, as in a collective that it held up. */
function findAbsentRank(scope: AttributionScope, findings: Finding[]): Culprit {
  const { subjects } = scope;
  const waiting = new Set(collectProcesses(scope, findings).ranks);
  const world = subjects.worldSize;
  if (world < 3 || waiting.size !== world - 1) return NO_CULPRIT;
  const ranks = expandRanges([[0, world - 1]], world).filter((rank) => !waiting.has(rank));
  return { ...NO_CULPRIT, ranks, hosts: ranks.flatMap((rank) => subjects.getHost(rank) ?? []), absent: true };
}

/** The scheduler's report of a memory kill names no process, but its launcher may name the only one that died. */
function findOnlyTerminatedProcess(scope: AttributionScope, { primaryFinding }: Candidate): Culprit {
  const { subjects } = scope;
  if (primaryFinding.cause !== 'memory.host' && !primaryFinding.rule.ending) return NO_CULPRIT;
  const { ranks, hosts, terminationReport } = addTerminatedProcess(scope, primaryFinding, {
    ranks: [],
    hosts: [],
  });
  // An accounting record only confirms what the launcher reports.
  const isRecord = scope.context.getKind(primaryFinding.line) === 'accounting';
  return ranks.length <= 1 && hosts.length === 1 && (isRecord || subjects.knownHosts.size === 1)
    ? { ...NO_CULPRIT, ranks, hosts, terminationReport }
    : NO_CULPRIT;
}

export function findCulprit(job: JobOutcome, candidate: Candidate): Culprit {
  const scope = createScope(job, candidate);
  const { primaryFinding, findings } = candidate;
  if (primaryFinding.join === 'unchecked') return NO_CULPRIT;
  if (primaryFinding.blame === 'peer') {
    // ssh does not say which host refused it, but the launcher that called it does.
    const isNamed = findings.some(({ values }) => values.peer ?? values.peerRank);
    const companions = scope.faults.filter(
      ({ blame, cause }) => blame === 'peer' && cause === primaryFinding.cause,
    );
    return blamePeers(scope, isNamed ? findings : companions);
  }
  if (primaryFinding.blame === 'link') return blameLinks(scope, candidate);
  if (primaryFinding.cause === 'hang') return findAbsentRank(scope, findings);
  if (findings.every(({ blame }) => blame === 'nobody')) return findOnlyTerminatedProcess(scope, candidate);
  return blameProcess(scope, candidate);
}
