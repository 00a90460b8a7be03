/** A divergence explains the crash or solver error that follows it. The cause stays that of the crash. */
import type { Cause } from '../../../model/vocabulary.ts';
import { createAnomalyRemark, findAnomaly, prependRemark, type Effect } from './effect.ts';

const EXPLAINED_CAUSES: Cause[] = ['app.crash', 'app.error', 'unknown'];

export const explainFailure: Effect = (input, { verdict, winner }) => {
  const divergence = findAnomaly(input, 'anomaly.divergence');
  if (!divergence || !EXPLAINED_CAUSES.includes(verdict.cause) || verdict.rule === 'anomaly.diverged')
    return undefined;
  const [fault, onset] = [winner?.primaryFinding.line, divergence.detection.line];
  // Buffered output can follow the fault, but not by many steps: this fault is from an earlier command.
  const firstStep = input.series.counter?.marks.get(input.series.counter.mainStream)?.[0]?.line;
  if (fault?.file === onset.file && fault.position < (firstStep?.position ?? 0)) return undefined;
  return {
    verdict: prependRemark(
      verdict,
      createAnomalyRemark(input, divergence, 'anomaly.failure-after-divergence'),
    ),
  };
};
