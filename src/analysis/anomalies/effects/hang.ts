/** A time limit or cancellation after a stall is a hang. */
import { findAnomaly, isStoppedExternally, quoteAnomaly, type Effect } from './effect.ts';

/** These describe a job that may only have been slow. */
const SUPERSEDED_REMARKS = ['general.slow-or-hung', 'general.silence', 'general.busy-to-the-end'];
const MAX_EVIDENCE = 4;

export const concludeHang: Effect = (input, { verdict, alternatives }) => {
  const { silence } = input;
  if (!isStoppedExternally(verdict) || silence?.isLong === false) return undefined;
  const backtrace = findAnomaly(input, 'anomaly.odd-backtrace');
  const stall =
    findAnomaly(input, 'anomaly.collective-lag', 'anomaly.stalled-process', 'anomaly.silence') ??
    (backtrace?.anomaly.values.arePeersWaiting ? backtrace : undefined);
  if (!stall) return undefined;
  const { ranks, hosts, values } = stall.anomaly;
  // The others wait for a slow rank at every step, so without a measured silence it is behind at any kill.
  const slowRanks = findAnomaly(input, 'anomaly.slow-process')?.anomaly.ranks ?? [];
  if (!silence && ranks.some((rank) => slowRanks.includes(rank))) return undefined;
  // In many programs the others wait while rank 0 writes the output of a step.
  if (stall === backtrace && !silence && input.series.counter && ranks.join() === '0') return undefined;
  const isCorroborated =
    (silence?.isLong === true && (!silence.isApproximate || ranks.length > 0)) ||
    input.anomalies.some((other) => other !== stall && other.anomaly.kind === 'outlier');
  return {
    verdict: {
      ...verdict,
      rule: 'anomaly.hang',
      cause: 'hang',
      confidence: isCorroborated ? 'likely' : 'possible',
      values,
      ranks,
      hosts,
      evidence: [...quoteAnomaly(input, stall), ...verdict.evidence].slice(0, MAX_EVIDENCE),
      remarks: verdict.remarks.filter(({ rule }) => !SUPERSEDED_REMARKS.includes(rule)),
    },
    alternatives: [
      { ...verdict, confidence: 'possible', remarks: [] },
      ...alternatives.filter(({ cause }) => cause !== 'hang'),
    ],
  };
};
