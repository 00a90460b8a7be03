/** In a hang that names nobody, the rank that is behind or differs is the lead. */
import { findAnomaly, type Effect } from './effect.ts';

export const nameHangCulprit: Effect = (input, { verdict }) => {
  if (verdict.cause !== 'hang') return undefined;
  // The counters of the collectives outweigh the rank that reports a timeout, which is one that waited.
  const lead =
    findAnomaly(input, 'anomaly.collective-lag') ??
    (verdict.ranks.length + verdict.hosts.length === 0
      ? input.anomalies.find(
          ({ anomaly }) => ['stall', 'outlier'].includes(anomaly.kind) && anomaly.ranks.length > 0,
        )
      : undefined);
  if (!lead) return undefined;
  const { ranks, hosts } = lead.anomaly;
  const values =
    verdict.rule === 'anomaly.hang' ? { ...verdict.values, ...lead.anomaly.values } : verdict.values;
  return { verdict: { ...verdict, ranks, hosts, values } };
};
