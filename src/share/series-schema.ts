/** Schemas of the stored types in `model/series.ts`. */
import * as v from 'valibot';
import { ANOMALY_KINDS, AXES, QUANTITIES } from '../model/series.ts';
import { Count, Hosts, RuleId, SourceLocationSchema, Values } from './field-schemas.ts';

const Finite = v.pipe(v.number(), v.finite());
const location = SourceLocationSchema.entries;

const CheckpointSchema = v.object({ ...location, step: v.optional(Finite), path: v.optional(v.string()) });

export const ProgressSchema = v.object({
  step: v.optional(Finite),
  totalSteps: v.optional(Finite),
  secondsPerStep: v.optional(Finite),
  file: v.optional(v.string()),
  line: v.optional(Count),
  checkpoint: v.optional(CheckpointSchema),
});

export const AnomalySchema = v.object({
  kind: v.picklist(ANOMALY_KINDS),
  ...location,
  ranks: v.array(Count),
  hosts: v.array(Hosts),
  rule: RuleId,
  values: Values,
  step: v.optional(Finite),
  series: v.optional(Count),
});

export const SeriesSchema = v.pipe(
  v.object({
    id: Count,
    label: v.string(),
    quantity: v.picklist(QUANTITIES),
    file: v.string(),
    rank: v.optional(Count),
    host: v.optional(Hosts),
    axis: v.picklist(AXES),
    x: v.array(Finite),
    y: v.array(v.nullable(Finite)),
    lines: v.array(Count),
    isSampled: v.boolean(),
  }),
  v.check(
    ({ x, y, lines }) => x.length === y.length && x.length === lines.length,
    'x, y and lines must have the same length.',
  ),
);

const RankProgressSchema = v.object({
  rank: Count,
  host: v.optional(Hosts),
  step: Finite,
  secondsPerStep: v.optional(Finite),
  ...location,
});

export const KeyPlotSchema = v.object({
  series: v.optional(SeriesSchema),
  ranks: v.optional(v.array(RankProgressSchema)),
});

export const SeriesDetailsSchema = v.object({
  series: v.array(SeriesSchema),
  ranks: v.array(RankProgressSchema),
  rankCount: Count,
  checkpoints: v.array(CheckpointSchema),
  timeline: v.optional(v.object({ steps: v.array(Finite), seconds: v.array(Finite) })),
});
