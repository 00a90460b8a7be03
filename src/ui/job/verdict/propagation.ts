import type { Diagnosis } from '../../../model/diagnosis.ts';
import { mayHaveMoreProcesses } from '../../../model/lower-bounds.ts';
import { formatBound, formatCountWithNoun, formatCount } from '../../common/format.ts';

/**
 * Returns e.g. "1 rank failed, 4,095 followed", counting ranks or else hosts; undefined if there are too few
 * victims.
 */
export function describePropagation(
  diagnosis: Pick<Diagnosis, 'census' | 'chain' | 'dropped'>,
): string | undefined {
  const { ranks, hosts } = diagnosis.census;
  const bound = formatBound(mayHaveMoreProcesses(diagnosis));
  const rankVictims = bound + formatCount(ranks.victim.count);
  const hostVictims = bound + formatCount(hosts.victim.count);
  if (ranks.culprit.count > 0 && ranks.victim.count > 0)
    return `${formatCountWithNoun(ranks.culprit.count, 'rank')} failed, ${rankVictims} followed`;
  if (hosts.culprit.count > 0 && hosts.victim.count > 0)
    return `Began at ${formatCountWithNoun(hosts.culprit.count, 'host')}, spread to ${hostVictims}`;
  if (ranks.victim.count > 1) return `${rankVictims} ranks report the failure`.replace(/^a/, 'A');
  if (hosts.victim.count > 1) return `${hostVictims} hosts report the failure`.replace(/^a/, 'A');
  return undefined;
}
