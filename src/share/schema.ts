/** Schemas of a stored or shared diagnosis. Parsing drops unknown fields, including rendered text. */
import * as v from 'valibot';
import type { Details, Diagnosis, FrameNode } from '../model/diagnosis.ts';
import {
  CAUSES,
  CONFIDENCES,
  EFFECTS,
  FACTS,
  JOIN_RESULTS,
  TEXT_KINDS,
  OUTCOMES,
  REASONS,
  ROLES,
  STEP_KINDS,
} from '../model/vocabulary.ts';
import { Count, Hosts, RuleId, SourceLocationSchema, Values } from './field-schemas.ts';
import { inferOutcome } from './migrations.ts';
import { AnomalySchema, KeyPlotSchema, ProgressSchema, SeriesDetailsSchema } from './series-schema.ts';

/** Each finding is rendered on opening, so this bounds the work that a link can cause. */
const MAX_FINDINGS = 200;

const Strings = v.array(v.string());
const Numbers = v.array(v.number());
const Flag = v.optional(v.boolean());
const createBoundedArray = <T extends v.GenericSchema>(
  item: T,
): v.GenericSchema<unknown, v.InferOutput<T>[]> => v.pipe(v.array(item), v.maxLength(MAX_FINDINGS));

const RankGroupSchema = v.object({ count: Count, folded: v.pipe(v.string(), v.regex(/^[\d,-]*$/)) });
export const HostGroupSchema = v.object({ count: Count, folded: Hosts });
const processEntries = { ranks: RankGroupSchema, hosts: HostGroupSchema };

export const EvidenceSchema = v.object({
  ...SourceLocationSchema.entries,
  text: v.string(),
  columns: v.optional(v.tuple([Count, Count])),
  rank: v.optional(Count),
  host: v.optional(Hosts),
  before: v.optional(Strings),
  after: v.optional(Strings),
});
const EvidenceListSchema = v.array(EvidenceSchema);
const findingEntries = { rule: RuleId, values: Values, evidence: EvidenceListSchema };

const ConclusionSchema = v.pipe(
  v.object({
    ...findingEntries,
    outcome: v.optional(v.picklist(OUTCOMES)),
    cause: v.picklist(CAUSES),
    confidence: v.picklist(CONFIDENCES),
    ranks: v.array(Count),
    hosts: v.array(Hosts),
    links: v.array(v.tuple([Hosts, Hosts])),
    remarks: createBoundedArray(v.object(findingEntries)),
  }),
  v.transform((conclusion) => ({ ...conclusion, outcome: conclusion.outcome ?? inferOutcome(conclusion) })),
);

const ReasoningSchema = v.object({
  steps: createBoundedArray(
    v.object({ kind: v.picklist(STEP_KINDS), outcome: v.picklist(OUTCOMES), evidence: EvidenceListSchema }),
  ),
  candidates: createBoundedArray(
    v.object({ ...findingEntries, effect: v.picklist(EFFECTS), reason: v.picklist(REASONS) }),
  ),
  moreSteps: Count,
  moreCandidates: Count,
});

export const DiagnosisSchema: v.GenericSchema<unknown, Diagnosis> = v.object({
  verdict: ConclusionSchema,
  alternatives: createBoundedArray(ConclusionSchema),
  reasoning: v.optional(ReasoningSchema),
  chain: createBoundedArray(
    v.object({
      ...findingEntries,
      ...processEntries,
      role: v.picklist(['origin', 'knock-on', 'teardown']),
      count: Count,
      isLowerBound: Flag,
      hasMoreProcesses: Flag,
    }),
  ),
  census: v.object({
    ranks: v.object({ culprit: RankGroupSchema, victim: RankGroupSchema, other: RankGroupSchema }),
    hosts: v.object({ culprit: HostGroupSchema, victim: HostGroupSchema, other: HostGroupSchema }),
  }),
  facts: v.object(v.entriesFromList(FACTS, v.optional(v.string()))),
  files: v.array(
    v.object({
      name: v.string(),
      lines: Count,
      bytes: Count,
      rank: v.optional(Count),
      kind: v.optional(v.picklist(TEXT_KINDS)),
      joins: v.optional(v.record(v.picklist(JOIN_RESULTS), Count)),
    }),
  ),
  skipped: v.array(v.object({ name: v.string(), reason: v.string() })),
  partial: v.array(v.object({ file: v.string(), reason: v.string(), bytes: Count })),
  dropped: v.object({ unlistedLines: Count, unlistedSpeakers: Count }),
  progress: v.optional(ProgressSchema),
  anomalies: v.optional(createBoundedArray(AnomalySchema), () => []),
  plot: v.optional(KeyPlotSchema),
  totals: v.object({ lines: Count, bytes: Count }),
  learntValues: v.optional(
    v.object({ users: Strings, projects: Strings, secrets: Strings, publicNames: Strings }),
  ),
});

const FrameSchema: v.GenericSchema<unknown, FrameNode> = v.object({
  ...processEntries,
  frame: v.string(),
  isCollapsed: Flag,
  count: Count,
  first: SourceLocationSchema,
  children: v.array(v.lazy(() => FrameSchema)),
});

export const MessageSchema = v.object({
  ...processEntries,
  lines: Strings,
  shapes: Numbers,
  count: Count,
  isLowerBound: Flag,
  lineCount: v.optional(Count),
  included: v.optional(Numbers),
  role: v.picklist([...ROLES, 'plain']),
  rule: v.optional(RuleId),
  values: v.optional(Values),
  first: SourceLocationSchema,
  slices: v.array(Count),
});

export const LineSetSchema = v.object({ shapes: Numbers, included: Numbers, excluded: Numbers });

export const DetailsSchema: v.GenericSchema<unknown, Details> = v.object({
  messages: v.array(MessageSchema),
  moreMessages: Count,
  progress: v.optional(SeriesDetailsSchema),
  backtraces: v.array(FrameSchema),
  hasAllBacktraces: Flag,
  backtraceFilter: v.optional(v.object({ templateIds: v.optional(Numbers), start: v.number() })),
  chainLines: v.optional(v.array(LineSetSchema)),
  slices: v.array(v.object({ ...SourceLocationSchema.entries, time: v.optional(v.number()) })),
});
