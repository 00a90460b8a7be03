/** The payload of links and report files: redacted on export, validated on import. */
import * as v from 'valibot';
import type { Details, Diagnosis } from '../model/diagnosis.ts';
import { redactData, type Redacted, type RedactionSettings } from './redact/redact.ts';
import { DetailsSchema, DiagnosisSchema } from './schema.ts';
import { OMISSIONS, type Omission } from '../report/omissions.ts';
import { formatValue } from '../report/template.ts';

export interface SharePayload {
  diagnosis: Diagnosis;
  details?: Details;
  leftOut?: Omission[];
}

/** Messages that match no rule are the most likely to be private and the least useful, so they are not exported. */
function omitPlainMessages(details: Details): Details {
  const messages = details.messages.filter(({ role }) => role !== 'plain');
  return {
    ...details,
    messages,
    moreMessages: details.moreMessages + details.messages.length - messages.length,
  };
}

/** The single redaction step for links, tickets, saved reports and JSON exports. */
export function redactPayload(
  { diagnosis, details, leftOut }: SharePayload,
  settings: RedactionSettings = {},
): Redacted<SharePayload> {
  const payload = { diagnosis, details: details && omitPlainMessages(details), leftOut };
  return redactData(payload, { ...settings, context: details });
}

const PayloadSchema = v.object({
  diagnosis: DiagnosisSchema,
  details: v.optional(DetailsSchema),
  leftOut: v.optional(v.array(v.picklist(Object.keys(OMISSIONS) as Omission[]))),
});

/** `reason` is the only free text in a diagnosis. It is untrusted on import, so it is shown as a quotation. */
function quoteReason<T extends { reason: string }>(item: T): T {
  return { ...item, reason: formatValue(item.reason.replace(/^“(.*)”$/, '$1'), 300, true) };
}

/** Validates untrusted `data`. Throws if it does not match `PayloadSchema`. */
export function parsePayload(data: unknown): SharePayload {
  const payload = v.parse(PayloadSchema, data, { abortEarly: true });
  const { skipped, partial } = payload.diagnosis;
  return {
    ...payload,
    diagnosis: { ...payload.diagnosis, skipped: skipped.map(quoteReason), partial: partial.map(quoteReason) },
  };
}
