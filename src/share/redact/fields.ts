/** Walks plain data. Every string is log text unless its field is listed as an identifier, so new fields are redacted. */
import type { LearntValues } from '../../model/diagnosis.ts';
import { LAUNCHERS, MPIS, REASONS, SCHEDULERS } from '../../model/vocabulary.ts';

const IDENTIFIER_FIELDS = /^(?:rule|cause|confidence|outcome|role|kind|effect|quantity|axis|leftOut)$/;
/** These fields hold either an identifier or free text. */
const MIXED_FIELDS = /^(?:mpi|launcher|scheduler|reason)$/;
const MIXED_FIELD_IDENTIFIERS = new Set<string>([...MPIS, ...LAUNCHERS, ...SCHEDULERS, ...REASONS]);
export const HOST_FIELDS = /^(?:hosts?|peer|links)$/;
const GROUP_FIELDS = /^(?:folded|culprit|victim|other)$/;

/** Within `values`, a rule's capture may have any name, so no key marks an identifier there. */
function isIdentifier(text: string, field: string, isCapture: boolean): boolean {
  if (field === 'ranks') return /^[\d,-]*$/.test(text);
  if (field === 'mpiVersion') return /^[\d.]*$/.test(text);
  if (MIXED_FIELDS.test(field)) return MIXED_FIELD_IDENTIFIERS.has(text);
  return !isCapture && IDENTIFIER_FIELDS.test(field) && /^[\w.-]*$/.test(text);
}

/**
 * Returns a copy of `data` with `transform` applied to its log text, and without `learntValues`, which are passed to
 * `onLearntValues`. `field` is the nearest key above a string; inside a process set it is `hosts` or `ranks`.
 */
export function mapLogText(
  data: unknown,
  transform: (text: string, field: string) => string,
  onLearntValues?: (values: LearntValues) => void,
): unknown {
  function mapValue(value: unknown, field: string, isCapture: boolean): unknown {
    if (typeof value === 'string')
      return isIdentifier(value, field, isCapture) ? value : transform(value, field);
    if (Array.isArray(value)) return value.map((item) => mapValue(item, field, isCapture));
    if (typeof value !== 'object' || value === null) return value;
    const { learntValues, ...fields } = value as { learntValues?: LearntValues | string };
    if (typeof learntValues === 'object') onLearntValues?.(learntValues);
    return Object.fromEntries(
      Object.entries(fields).map(([key, item]) => [
        // A key that is not a property name comes from the log.
        /^[\w-]+$/.test(key) ? key : transform(key, field),
        mapValue(item, GROUP_FIELDS.test(key) ? field : key, field === 'values'),
      ]),
    );
  }
  return mapValue(data, '', false);
}

/** Returns the public names that a field states: a partition, a program, or the cluster in a node's name. */
export function extractPublicNames(text: string, field: string): string[] {
  if (field === 'partition' || field === 'program') return [text.toLowerCase().replace(/^.*\//, '')];
  return HOST_FIELDS.test(field)
    ? (text.toLowerCase().match(/(?<![\w.-])[a-z][a-z\d]+/g) ?? []).flatMap((name) => [
        name,
        name.replace(/\d.*/, ''),
      ])
    : [];
}
