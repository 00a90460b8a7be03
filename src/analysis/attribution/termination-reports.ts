/** The processes that printed a message, and those that the launcher reports as terminated. */
import { groupBy } from '../../model/collections.ts';
import { getHostKey } from '../../parse/host-list.ts';
import { expandRanges } from '../../parse/number-ranges.ts';
import { hasNumericStatus, type Finding } from '../findings.ts';
import type { Template } from '../../scan/scan-result.ts';
import { hasMinTier } from '../../rules/tiers.ts';
import { isBareKill } from '../finding-kinds.ts';
import type { AnalysisContext } from '../context.ts';
import type { AttributionScope } from './scope.ts';
import type { Subject } from '../identity/subjects.ts';

const MAX_LISTED_IDS = 4096;

export const dedupeHosts = (hosts: string[]): string[] =>
  [...new Map(hosts.toReversed().map((host) => [getHostKey(host), host])).values()].reverse();
export const dedupeRanks = (ranks: number[]): number[] => [...new Set(ranks)].sort((a, b) => a - b);

/** The subjects of the findings, and the processes of all lines like theirs that the scan did not keep. */
export function collectProcesses(scope: AttributionScope, findings: Finding[]): Subject {
  const { context, subjects } = scope;
  const ranks = findings.flatMap((finding) => subjects.getSubject(finding).ranks);
  const hosts = findings.flatMap((finding) => subjects.getSubject(finding).hosts);
  // Lines that differ only in a signal number or an exit status share a template.
  const identifiedByPrefix = findings.filter(
    (finding) =>
      !hasNumericStatus(finding) && !(finding.values.host ?? finding.values.hosts ?? finding.values.rank),
  );
  for (const template of new Set(identifiedByPrefix.map(({ line }) => context.getTemplate(line)))) {
    if (!template || template.count <= findings.length) continue;
    ranks.push(...expandRanges(template.ranks.toRanges(MAX_LISTED_IDS), MAX_LISTED_IDS));
    hosts.push(
      ...expandRanges(template.hosts.toRanges(MAX_LISTED_IDS), MAX_LISTED_IDS).flatMap(
        (id) => context.hosts[id] ?? [],
      ),
    );
  }
  return { ranks: dedupeRanks(ranks), hosts: dedupeHosts(hosts) };
}

/** A launcher's report of the death that this fault led to: an abort, or an exit that is no mere clean-up. */
function findTerminationReports(scope: AttributionScope, primaryFinding: Finding): Finding[] {
  const { subjects } = scope;
  const reports = scope.faults.filter((finding) => {
    const { rule, effectiveRule, blame } = finding;
    // A knock-on message counts only where its rule says that it names the dead process.
    if (blame !== 'process') return false;
    if (rule.role === 'knock-on') return Boolean(finding.values.rank);
    if ((!rule.ending && rule.marks !== 'abort') || effectiveRule.role !== 'origin') return false;
    if (isBareKill(finding) && primaryFinding.cause !== 'memory.host') return false;
    if (primaryFinding.rule.ending && effectiveRule !== primaryFinding.effectiveRule) return false;
    const { ranks, hosts } = subjects.getSubject(finding);
    return ranks.length + hosts.length > 0;
  });
  const maxWeight = reports.reduce((max, { weight }) => Math.max(max, weight), 0);
  const areWrappers = reports.every((report) => !hasMinTier(report, 'crash'));
  return reports.filter(({ weight, tier }) => weight === maxWeight || (areWrappers && tier === 'wrapper'));
}

/** Where the fault's own message names no rank, takes the one whose death the launcher reports. */
export function addTerminatedProcess(
  scope: AttributionScope,
  primaryFinding: Finding,
  own: Subject,
): Subject & { terminationReport?: Finding; reportCount: number } {
  const { subjects } = scope;
  const [host] = own.hosts;
  const reports = findTerminationReports(scope, primaryFinding).filter(
    (report) =>
      !host || subjects.getSubject(report).hosts.some((other) => getHostKey(other) === getHostKey(host)),
  );
  const reported = collectProcesses(scope, reports);
  const reportCount = reports.filter(({ rule }) => rule === reports[0]?.rule).length;
  if (host && reported.ranks.length !== 1) return { ...own, reportCount: 0 };
  return {
    ranks: reported.ranks,
    hosts: host ? own.hosts : reported.hosts,
    terminationReport: reports[0],
    reportCount,
  };
}

/** Processes that printed the message without giving their rank. */
export function countUnrankedProcesses(scope: AttributionScope, findings: Finding[]): number {
  const { context, subjects } = scope;
  const unranked = findings.filter((finding) => {
    const { ranks, hosts, pid } = subjects.getSubject(finding);
    return ranks.length === 0 && (hosts.length === 0 || pid);
  });
  const getProcessKey = (finding: Finding): string | number => {
    const { hosts, pid } = subjects.getSubject(finding);
    return pid ? `${hosts[0]}:${pid}` : finding.order;
  };
  const messages = groupBy(unranked, ({ line }) => context.getTemplateId(line));
  return Math.max(0, ...Array.from(messages.values(), (alike) => new Set(alike.map(getProcessKey)).size));
}

/** The lines with the templates of `findings` that lie outside the retained text. */
export function countUnretainedLines(
  context: AnalysisContext,
  findings: Finding[],
  includesTemplate: (template: Template) => boolean = () => true,
): number {
  const groups = groupBy(findings, ({ line }) => context.getTemplate(line));
  const counts = Array.from(groups, ([template, retained]) =>
    template && includesTemplate(template) ? template.count - retained.length : 0,
  );
  return Math.max(0, ...counts);
}

/** Unretained lines of which no prefix tells the process. */
export function countUnsampledLines(context: AnalysisContext, findings: Finding[]): number {
  // Lines that differ only in an exit status share a template, so their count says nothing of one status.
  const countable = findings.filter(({ rule, values }) => !(rule.ending && values.status));
  return countUnretainedLines(context, countable, ({ ranks, hosts }) => ranks.size + hosts.size === 0);
}
