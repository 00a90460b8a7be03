/** Builds the variables available to a rule's templates, including `{who}`. */
import type { Conclusion, FoldedSet } from '../model/diagnosis.ts';
import { foldHosts, getHostKey, unfoldHosts } from '../parse/host-list.ts';
import {
  countRanges,
  expandRanges,
  formatRanges,
  formatNumberList,
  parseRanges,
  toRanges,
} from '../parse/number-ranges.ts';
import type { Rule } from '../rules/rule.ts';
import type { Facts, Values } from '../model/vocabulary.ts';
import { formatValue, type Scope } from './template.ts';
import { formatCountWithNoun } from './text.ts';

export interface Subject {
  ranks: FoldedSet;
  hosts: FoldedSet;
}

const MAX_HOST_LIST_LENGTH = 48;
const MANY_PROCESSES = 10;
/** Bounds host list expansion: a permalink may contain a range of any size. */
const MAX_HOSTS = 4096;

const createSubject = (ranks: number[], hosts: string[]): Subject => ({
  ranks: { count: ranks.length, folded: formatRanges(toRanges(ranks)) },
  hosts: { count: hosts.length, folded: foldHosts(hosts) },
});

function formatRanks({ count, folded }: FoldedSet): string | undefined {
  const listedRanks = expandRanges(parseRanges(folded), 4);
  if (count > 3 || listedRanks.length !== count)
    return count > 1 ? formatCountWithNoun(count, 'rank') : undefined;
  if (count === 0) return undefined;
  return `${count > 1 ? 'ranks' : 'rank'} ${formatNumberList(listedRanks)}`;
}

function formatHosts({ count, folded }: FoldedSet): string | undefined {
  if (count === 0 || (count === 1 && !folded)) return undefined;
  const isCompleteList =
    folded.length <= MAX_HOST_LIST_LENGTH && unfoldHosts(folded, MAX_HOSTS).length === count;
  return count === 1 || isCompleteList ? formatValue(folded, 80) : formatCountWithNoun(count, 'host');
}

function formatSubject({ ranks, hosts }: Subject): Omit<Scope, 'values'> {
  const hostText = formatHosts(hosts);
  const plural = ranks.count > 1 || (ranks.count === 0 && hosts.count > 1);
  const who = formatRanks(ranks) ?? (plural ? 'processes' : 'a process');
  return { who: hostText ? `${who} on ${hostText}` : who, plural };
}

/** Later layers override earlier ones. Returns a `Map` because the keys may come from an untrusted link. */
function mergeValues(...layers: (Partial<Values> | undefined)[]): Map<string, string> {
  const entries = layers.flatMap((layer) => Object.entries(layer ?? {}));
  return new Map(entries.filter((entry): entry is [string, string] => Boolean(entry[1])));
}

function getCapturedSubject(values: Values): Subject {
  const ranks = parseRanges(values.ranks ?? values.rank ?? '');
  const hosts = unfoldHosts(values.hosts ?? values.host ?? '', MAX_HOSTS);
  return { ...createSubject([], hosts), ranks: { count: countRanges(ranks), folded: formatRanges(ranks) } };
}

/** The scope of a single message: `{who}` is `emitters` if known, otherwise the processes captured in `values`. */
export function createMessageScope(
  rule: Rule | undefined,
  values: Values,
  facts?: Facts,
  emitters?: Subject,
): Scope {
  const subject =
    emitters && emitters.ranks.count + emitters.hosts.count > 0 ? emitters : getCapturedSubject(values);
  const lists = { ranks: subject.ranks.folded, hosts: subject.hosts.folded };
  return { values: mergeValues(rule?.defaults, facts, lists, values), ...formatSubject(subject) };
}

/** The subject of a verdict without culprits. */
function formatUnnamedSubject({ remarks }: Conclusion, { worldSize }: Facts): Omit<Scope, 'values'> {
  const count = Number(remarks.find(({ rule }) => rule === 'general.all-alike')?.values.count);
  if (!(count > 1)) return { who: 'the program', plural: false };
  // `count` may span several steps, so the title does not repeat it.
  if (count >= Number(worldSize)) return { who: 'every rank', plural: false };
  return { who: count < MANY_PROCESSES ? 'several processes' : 'many processes', plural: true };
}

/** The scope of a verdict: `{who}` names only culprits. */
export function createVerdictScope(rule: Rule | undefined, conclusion: Conclusion, facts: Facts): Scope {
  const { values, ranks, hosts } = conclusion;
  const all = createSubject(ranks, hosts);
  // Both endpoints of a network link are culprits, but the local one is the subject and the remote one is `{peer}`.
  const isLink = rule?.blame === 'link';
  const localRanks = ranks.filter((rank) => !isLink || String(rank) !== values.peerRank);
  const localHosts = hosts.filter((host) => !isLink || getHostKey(host) !== getHostKey(values.peer ?? ''));
  // Prefers the culprit named in the message, because other captures, such as a pid, refer to it.
  const rank = localRanks.find((each) => String(each) === values.rank) ?? localRanks[0];
  const host = localHosts.find((each) => getHostKey(each) === getHostKey(values.host ?? '')) ?? localHosts[0];
  const culprits = { rank: rank?.toString(), host, ranks: all.ranks.folded, hosts: all.hosts.folded };
  return {
    values: mergeValues(
      rule?.defaults,
      facts,
      {
        ranks: values.rank,
        hosts: values.host,
        firstEvidence: conclusion.evidence[0]?.text,
        evidence: [...conclusion.evidence.map(({ text }) => text), values.reason].join('\n'),
      },
      values,
      culprits,
    ),
    ...(ranks.length + hosts.length === 0
      ? formatUnnamedSubject(conclusion, facts)
      : formatSubject(isLink ? createSubject(localRanks, localHosts) : all)),
  };
}
