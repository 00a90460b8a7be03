/** Attributes faults that one process reports about another. */
import { getHostKey } from '../../parse/host-list.ts';
import type { Candidate } from '../cause/ranking.ts';
import type { Finding } from '../findings.ts';
import { countHosts, MAX_CULPRITS, NO_CULPRIT, type AttributionScope, type Culprit } from './scope.ts';
import {
  addTerminatedProcess,
  collectProcesses,
  countUnretainedLines,
  dedupeHosts,
  dedupeRanks,
} from './termination-reports.ts';

const MAX_LINKS = 256;
/** Where this many peers fail and no other host is named or prints output, the fault lies in what they share. */
const MIN_HOSTS_FAILING_ALIKE = 3;
/** A peer that this many sampled links share is taken as common to the links that the scan did not retain. */
const MIN_SAMPLED_LINKS = 8;

export function blamePeers(scope: AttributionScope, findings: Finding[]): Culprit {
  const { context, subjects, output } = scope;
  const ranks = dedupeRanks(
    findings.flatMap(({ values }) => (values.peerRank ? [Number(values.peerRank)] : [])),
  );
  const hosts = dedupeHosts(
    findings.flatMap(({ values }) => values.peer ?? subjects.getHost(Number(values.peerRank)) ?? []),
  );
  const isSample = countUnretainedLines(context, findings) > 0;
  const hasOtherHosts =
    countHosts(scope) > hosts.length || findings.some((finding) => output.countAfter(finding).lines > 0);
  const isEveryHost = hosts.length >= MIN_HOSTS_FAILING_ALIKE && !hasOtherHosts;
  if (isEveryHost || hosts.length > (isSample ? 1 : MAX_CULPRITS)) return NO_CULPRIT;
  return { ...NO_CULPRIT, hosts, ranks: ranks.length <= MAX_CULPRITS ? ranks : [] };
}

/** Where several links fail and one host stands in all of them, that host alone is named. */
export function blameLinks(scope: AttributionScope, { primaryFinding, findings }: Candidate): Culprit {
  const { context, subjects } = scope;
  const pairs = new Map<string, [string, string]>();
  for (const finding of findings) {
    const [from] = subjects.getSubject(finding).hosts;
    const to = finding.values.peer ?? subjects.getHost(Number(finding.values.peerRank));
    if (from && to && pairs.size < MAX_LINKS) pairs.set(`${getHostKey(from)} ${getHostKey(to)}`, [from, to]);
  }
  const links = [...pairs.values()];
  const own = collectProcesses(scope, findings);
  const reporters =
    own.ranks.length === 0 && own.hosts.length === 1 ? addTerminatedProcess(scope, primaryFinding, own) : own;
  const ends = dedupeHosts([
    ...reporters.hosts,
    ...findings.flatMap(({ values }) => values.peer ?? []),
    ...links.flat(),
  ]);
  const common = ends.filter((end) =>
    links.every((link) => link.some((host) => getHostKey(host) === getHostKey(end))),
  );
  const isSample = countUnretainedLines(context, findings) > 0;
  if (links.length >= (isSample ? MIN_SAMPLED_LINKS : 2) && common.length === 1)
    return { ranks: [], hosts: common, links };
  // One link may repeat its error, but several sampled links stand for an unknown number of others.
  if (isSample && ends.length > 2) return NO_CULPRIT;
  if (ends.length > 2 * MAX_CULPRITS) return { ...NO_CULPRIT, links };
  return { ranks: reporters.ranks.length <= MAX_CULPRITS ? reporters.ranks : [], hosts: ends, links };
}

/** Victims only report, but a peer that several of them lost is where to look. */
export function findCommonPeer(scope: AttributionScope): string[] {
  const reports = scope.faults.filter(({ role, values }) => role === 'knock-on' && values.peer);
  const peers = dedupeHosts(reports.flatMap(({ values }) => values.peer ?? []));
  const reporters = collectProcesses(scope, reports).hosts.filter(
    (host) => getHostKey(host) !== getHostKey(peers[0] ?? ''),
  );
  return peers.length === 1 && reporters.length > 1 ? peers : [];
}
