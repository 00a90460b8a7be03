/** Schemas of the fields that several stored types share. */
import * as v from 'valibot';
import { REDACTION_PLACEHOLDER } from '../model/placeholder.ts';

export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const Values = v.record(v.string(), v.string());
export const RuleId = v.pipe(v.string(), v.regex(/^\S{1,200}$/));

const PLACEHOLDER_OR_UNSAFE = new RegExp(`(${REDACTION_PLACEHOLDER.source})|^-|[^\\w.,:@%+[\\]-]`, 'g');

/** Host lists may be copied into a shell. Unsafe characters are replaced, not rejected: interleaved output can contain them. */
export const Hosts = v.pipe(
  v.string(),
  v.transform((hosts) =>
    hosts.replace(PLACEHOLDER_OR_UNSAFE, (_, placeholder?: string) => placeholder ?? '_'),
  ),
);

export const SourceLocationSchema = v.object({ file: v.string(), line: Count });
