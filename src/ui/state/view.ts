import * as v from 'valibot';
import type { LineSet, SourceLocation } from '../../model/diagnosis.ts';
import { ROLES, type Role } from '../../model/vocabulary.ts';
import { SourceLocationSchema } from '../../share/field-schemas.ts';
import { LineSetSchema } from '../../share/schema.ts';

export const TABS = ['verdict', 'ranks', 'messages', 'progress', 'traces', 'log', 'compare'] as const;
export type Tab = (typeof TABS)[number];

export interface TextFilter {
  text: string;
  /** `text` is a regular expression. */
  isPattern: boolean;
}

/** A line is shown if it matches every filter that is set. */
export interface Filters {
  /** A range list, such as `0-3,7`. */
  ranks?: string;
  /** A host list, such as `cn[001-004],login1`. */
  host?: string;
  file?: string;
  role?: Role;
  /** See `Query.exceptions`. */
  message?: { shapes: number[]; label: string; exceptions?: Omit<LineSet, 'shapes'> };
  texts?: TextFilter[];
}

export function addTextFilter(filters: Filters, added: TextFilter): Filters {
  const others = filters.texts?.filter(
    ({ text, isPattern }) => text !== added.text || isPattern !== added.isPattern,
  );
  return { ...filters, texts: [...(others ?? []), added] };
}

/** Navigation state within an investigation. Must be serializable: history entries and sessions store it. */
export interface View {
  tab: Tab;
  /** The line that the viewer scrolls to and highlights. */
  target?: SourceLocation;
  filters: Filters;
}

export const DEFAULT_VIEW: View = { tab: 'verdict', filters: {} };

const OptionalString = v.optional(v.string());
const StoredViewSchema: v.GenericSchema<unknown, View> = v.object({
  tab: v.picklist(TABS),
  target: v.optional(SourceLocationSchema),
  filters: v.pipe(
    v.object({
      ranks: OptionalString,
      host: OptionalString,
      file: OptionalString,
      role: v.optional(v.picklist(ROLES)),
      message: v.optional(
        v.object({
          shapes: v.array(v.number()),
          label: v.string(),
          exceptions: v.optional(v.omit(LineSetSchema, ['shapes'])),
        }),
      ),
      texts: v.optional(v.array(v.object({ text: v.string(), isPattern: v.boolean() }))),
      // Sessions of format version 1 store one text filter in these fields.
      text: OptionalString,
      isPattern: v.optional(v.boolean(), false),
    }),
    v.transform(({ text, isPattern, ...filters }) =>
      text ? addTextFilter(filters, { text, isPattern }) : filters,
    ),
  ),
});

export const parseView = (stored: unknown): View =>
  v.parse(v.fallback(StoredViewSchema, DEFAULT_VIEW), stored);
