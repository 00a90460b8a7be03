/** A run whose solution has diverged has failed, whatever its exit status. */
import { findAnomaly, quoteAnomaly, type Effect } from './effect.ts';

const MIN_EXTREME_VALUE = 1e10;

export const failOnDivergence: Effect = (input, { verdict }) => {
  const divergence = findAnomaly(input, 'anomaly.divergence');
  if (!divergence || verdict.outcome === 'failed' || verdict.rule === 'general.not-all-read')
    return undefined;
  const { values, ranks, hosts } = divergence.anomaly;
  // A moderate finite value, or a field of unknown meaning that did not rise to NaN, does not outweigh a normal end.
  const isExtreme = values.nanLine !== undefined || Math.abs(Number(values.lastValue)) >= MIN_EXTREME_VALUE;
  const hasRisenToNan = Number(values.nanLine) > divergence.anomaly.line;
  if (verdict.outcome === 'succeeded' && !(values.quantity === 'other' ? hasRisenToNan : isExtreme))
    return undefined;
  const evidence = quoteAnomaly(input, divergence);
  return {
    winner: undefined,
    verdict: {
      ...verdict,
      rule: 'anomaly.diverged',
      outcome: 'failed',
      cause: 'app.error',
      confidence: 'likely',
      values,
      evidence,
      ranks,
      hosts,
    },
  };
};
