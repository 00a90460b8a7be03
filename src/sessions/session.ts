/** The session header, which the start page lists. The body is stored separately, in a format that depends on `kind`. */
import * as v from 'valibot';
import { CAUSES, OUTCOMES } from '../model/vocabulary.ts';

export const SESSION_VERSION = 1;
export const SESSION_KINDS = ['job', 'jobs'] as const;
/** Input up to this size is stored in the session. */
export const MAX_STORED_BYTES = 5_000_000;

/** See `computeFingerprint`. */
const FingerprintSchema = v.object({
  names: v.string(),
  baseNames: v.optional(v.string()),
  content: v.string(),
  scan: v.optional(v.string()),
});
export type Fingerprint = v.InferOutput<typeof FingerprintSchema>;

const SessionSchema = v.object({
  version: v.literal(SESSION_VERSION),
  kind: v.picklist(SESSION_KINDS),
  id: v.string(),
  /** Unix time in milliseconds. */
  saved: v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15)),
  title: v.string(),
  notes: v.string(),
  /** A one-line summary of the outcome. */
  summary: v.string(),
  cause: v.optional(v.picklist(CAUSES)),
  outcome: v.optional(v.picklist(OUTCOMES)),
  /** Additional text for `matchesQuery`. */
  keywords: v.string(),
  /** The input's fingerprint, used to recognise the same input again. */
  input: v.optional(FingerprintSchema),
  /** For a large job with additions, the parts that the user may drop again. */
  extendedInput: v.optional(
    v.object({
      /** The input before any addition, unless the session stores it. */
      first: v.optional(FingerprintSchema),
      unstored: FingerprintSchema,
      storedHashes: v.array(v.string()),
    }),
  ),
  /** The saved view state. The UI validates it. */
  view: v.optional(v.unknown()),
});

export type Session = v.InferOutput<typeof SessionSchema>;
export type SessionEdit = Partial<Pick<Session, 'title' | 'notes' | 'view'>>;

/** A record that this version cannot parse. It stays unmodified until the user deletes it. */
export interface UnreadableSession {
  id: string;
  reason: 'damaged' | 'newer';
}

const VersionHeader = v.object({ version: v.number(), kind: v.string() });

export function parseSession(id: string, record: unknown): Session | UnreadableSession {
  const { success, output } = v.safeParse(SessionSchema, record);
  if (success) return { ...output, id };
  const isNewer =
    v.is(VersionHeader, record) &&
    (record.version > SESSION_VERSION || !v.is(SessionSchema.entries.kind, record.kind));
  return { id, reason: isNewer ? 'newer' : 'damaged' };
}

/** Returns whether every word of `query` occurs in one of the session's text fields. */
export function matchesQuery({ title, notes, summary, cause, keywords }: Session, query: string): boolean {
  const text = [title, notes, summary, cause, keywords].join('\n').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
