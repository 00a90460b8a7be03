/** Short labels for sets of ranks and hosts. */
import type { FoldedSet } from '../../model/diagnosis.ts';
import { stripDomain } from '../../parse/host-list.ts';
import { formatCountWithNoun } from '../common/format.ts';

const MAX_LIST_LENGTH = 24;

const isShortList = ({ folded }: FoldedSet): boolean => folded !== '' && folded.length <= MAX_LIST_LENGTH;

export function formatRankGroup(ranks: FoldedSet): string {
  if (ranks.count === 0) return '';
  if (ranks.count > 4 || !isShortList(ranks)) return formatCountWithNoun(ranks.count, 'rank');
  return `${ranks.count === 1 ? 'rank' : 'ranks'} ${ranks.folded}`;
}

export function formatHostGroup(hosts: FoldedSet): string {
  if (hosts.count === 0) return '';
  if (hosts.count === 1 && hosts.folded) return stripDomain(hosts.folded);
  return hosts.count > 4 || !isShortList(hosts) ? formatCountWithNoun(hosts.count, 'host') : hosts.folded;
}

/** Returns "rank 17 on cn042", "4,095 ranks on 32 hosts", or '' if both sets are empty. */
export const formatProcesses = ({ ranks, hosts }: { ranks: FoldedSet; hosts: FoldedSet }): string =>
  [formatRankGroup(ranks), formatHostGroup(hosts)].filter(Boolean).join(' on ');
