/** An out-of-memory kill after steady growth points at a leak, which more memory only delays. */
import { createAnomalyRemark, findAnomaly, prependRemark, type Effect } from './effect.ts';

export const explainMemoryKill: Effect = (input, { verdict }) => {
  const growth = findAnomaly(input, 'anomaly.memory-growth');
  if (!growth || (verdict.cause !== 'memory.host' && verdict.cause !== 'memory.gpu')) return undefined;
  return { verdict: prependRemark(verdict, createAnomalyRemark(input, growth, 'anomaly.kill-after-growth')) };
};
