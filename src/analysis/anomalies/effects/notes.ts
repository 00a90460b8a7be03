/** An anomaly that no other effect has reported is a note, also on a job that succeeded. */
import { createAnomalyRemark, type Effect } from './effect.ts';

/** By the rule of an anomaly: the verdicts and remarks that already state it. */
const REPORTING_RULES = new Map([
  ['anomaly.divergence', ['anomaly.diverged', 'anomaly.failure-after-divergence']],
  ['anomaly.memory-growth', ['anomaly.kill-after-growth']],
]);

export const addNotes: Effect = (input, { verdict }) => {
  const rules = [verdict, ...verdict.remarks].map(({ rule }) => rule);
  const notes = input.anomalies
    .filter(({ anomaly }) => !REPORTING_RULES.get(anomaly.rule)?.some((rule) => rules.includes(rule)))
    .map((record) => createAnomalyRemark(input, record));
  return { verdict: { ...verdict, remarks: [...verdict.remarks, ...notes] } };
};
