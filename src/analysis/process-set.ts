/** Folds sets of ranks and hosts for display. */
import { foldHosts } from '../parse/host-list.ts';
import { expandRanges, formatRanges } from '../parse/number-ranges.ts';
import { IdSet } from '../scan/id-set.ts';
import type { FoldedSet } from '../model/diagnosis.ts';

/** Ranks, and indexes into the context's hosts. */
export class ProcessSet {
  readonly ranks = new IdSet();
  readonly hosts = new IdSet();

  add({ ranks, hosts }: Pick<ProcessSet, 'ranks' | 'hosts'>): this {
    this.ranks.addAll(ranks);
    this.hosts.addAll(hosts);
    return this;
  }
}

/** A list beside a message is a sample once it is longer than anyone reads; its count stays exact. */
const MAX_LISTED_IDS = 128;

export function foldProcessSet(
  { ranks, hosts }: Pick<ProcessSet, 'ranks' | 'hosts'>,
  names: string[],
  limit = MAX_LISTED_IDS,
): { ranks: FoldedSet; hosts: FoldedSet } {
  const listed = expandRanges(hosts.toRanges(limit), limit).flatMap((id) => names[id] ?? []);
  return {
    ranks: { count: ranks.size, folded: formatRanges(ranks.toRanges(limit)) },
    hosts: { count: hosts.size, folded: listed.length > 0 ? foldHosts(listed) : '' },
  };
}
