/** The schemas of a stored comparison and of a run's profile. */
import * as v from 'valibot';
import type { Comparison } from '../compare/compare-runs.ts';
import { SETTING_KINDS } from '../compare/parse-settings.ts';
import type { RunProfile } from '../compare/profile.ts';
import { Count, SourceLocationSchema } from './field-schemas.ts';
import { DiagnosisSchema, HostGroupSchema, MessageSchema, EvidenceSchema } from './schema.ts';
import { SeriesSchema } from './series-schema.ts';

const OptionalNumber = v.optional(v.number());
const OptionalFlag = v.optional(v.boolean());
const OptionalNumberPair = v.optional(v.object({ failed: v.number(), good: v.number() }));
const SettingKind = v.picklist(SETTING_KINDS);
const SettingValue = v.optional(
  v.object({ text: v.string(), file: v.optional(v.string()), line: OptionalNumber }),
);

export const ComparisonSchema: v.GenericSchema<unknown, Comparison> = v.pipe(
  v.object({
    title: v.string(),
    good: DiagnosisSchema,
    added: v.array(MessageSchema),
    missing: v.array(MessageSchema),
    incomplete: v.boolean(),
    progress: v.array(
      v.object({ evidence: EvidenceSchema, count: OptionalNumber, goodCount: OptionalNumber }),
    ),
    unshared: v.optional(EvidenceSchema),
    steps: OptionalNumberPair,
    next: v.optional(v.object({ lines: v.array(v.string()), first: SourceLocationSchema })),
    settings: v.optional(
      v.array(v.object({ kind: SettingKind, failed: SettingValue, good: SettingValue })),
      [],
    ),
    moreSettings: v.optional(Count, 0),
    series: v.optional(
      v.array(
        v.object({
          failed: SeriesSchema,
          good: SeriesSchema,
          partingStep: OptionalNumber,
          differsFromStart: OptionalFlag,
        }),
      ),
      [],
    ),
    secondsPerStep: OptionalNumberPair,
    hosts: v.object({ failed: HostGroupSchema, good: HostGroupSchema, both: HostGroupSchema }),
    // Format version 1 has this field instead of `settings`.
    versions: v.optional(v.array(v.object({ failed: v.string(), good: v.string() })), []),
  }),
  v.transform(({ versions, settings, ...comparison }) => ({
    ...comparison,
    settings: [
      ...versions.map(({ failed, good }) => ({
        kind: 'version' as const,
        failed: { text: failed },
        good: { text: good },
      })),
      ...settings,
    ],
  })),
);

export const RunProfileSchema: v.GenericSchema<unknown, RunProfile> = v.object({
  outlines: v.array(
    v.object({
      file: v.string(),
      lines: v.array(
        v.object({
          line: Count,
          key: v.number(),
          text: v.optional(v.string()),
          step: OptionalNumber,
          isIncidental: OptionalFlag,
        }),
      ),
      counts: v.array(v.tuple([v.number(), Count])),
      hasUnlistedMessages: v.boolean(),
      failureLine: OptionalNumber,
      isCulprit: OptionalFlag,
    }),
  ),
  settings: v.array(
    v.object({ kind: SettingKind, name: v.string(), value: v.string(), ...SourceLocationSchema.entries }),
  ),
});
