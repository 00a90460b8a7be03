/** The form of an effect of the series on the verdict. */
import type { Conclusion, Evidence, Remark } from '../../../model/diagnosis.ts';
import type { Anomaly } from '../../../model/series.ts';
import { quoteLine } from '../../evidence.ts';
import type { JobSeries } from '../../series/job-series.ts';
import type { VerdictResult } from '../../verdict/verdict.ts';
import type { Detection } from '../detection.ts';
import type { Silence } from '../silence.ts';

export interface AnomalyRecord {
  detection: Detection;
  anomaly: Anomaly;
}

export interface EffectInput {
  series: JobSeries;
  anomalies: AnomalyRecord[];
  silence?: Silence;
}

/** Returns the parts of `result` that change. */
export type Effect = (input: EffectInput, result: VerdictResult) => Partial<VerdictResult> | undefined;

export const isStoppedExternally = ({ cause }: Conclusion): boolean =>
  cause === 'limit.time' || cause === 'cancelled';

export const findAnomaly = ({ anomalies }: EffectInput, ...rules: string[]): AnomalyRecord | undefined =>
  anomalies.find(({ anomaly }) => rules.includes(anomaly.rule));

export function quoteAnomaly(
  { series }: EffectInput,
  { detection: { line, otherLines = [] } }: AnomalyRecord,
): Evidence[] {
  return [...new Set([line, ...otherLines])].map((each) => quoteLine(series.context, each));
}

export function createAnomalyRemark(
  input: EffectInput,
  record: AnomalyRecord,
  rule = record.anomaly.rule,
): Remark {
  return { rule, values: record.anomaly.values, evidence: quoteAnomaly(input, record) };
}

export const prependRemark = (verdict: Conclusion, remark: Remark): Conclusion => ({
  ...verdict,
  remarks: [remark, ...verdict.remarks],
});
