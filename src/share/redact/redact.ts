/** Redaction, which every export applies to its data. */
import type { LearntValues } from '../../model/diagnosis.ts';
import { createAddressMask } from './addresses.ts';
import { createDomainMask } from './domains.ts';
import { extractPublicNames, HOST_FIELDS, mapLogText } from './fields.ts';
import { learnValues } from './learn.ts';
import { createLiteralReplacer } from './literals.ts';
import { createNameMask } from './names.ts';
import { createNodeMask, createNodePredicate, findNodeNames } from './nodes.ts';
import { createPathMask } from './paths.ts';
import { Placeholders, type Mask, type Replacement } from './placeholders.ts';
import { createSecretMask } from './secrets.ts';
import { createValueMask } from './values.ts';

/** The user's choices. The defaults are safe. */
export interface RedactionSettings {
  hideNodes?: boolean;
  /** Exports paths unchanged, for a reply to their owner. */
  keepPaths?: boolean;
  /** Values of `Replacement.original` to export unchanged. */
  keptValues?: readonly string[];
  /** Further text to redact. */
  hiddenValues?: readonly string[];
}

export interface RedactOptions extends RedactionSettings {
  /** Data that is not exported but is searched for private names. */
  context?: unknown;
}

export interface Redacted<T> {
  data: T;
  replacements: Replacement[];
}

const LINE_FIELDS = /^(?:text|before|after|lines)$/;
/** Captures whose field name marks them as private. */
const PRIVATE_FIELDS = /^(?:user|owner|account|project)$/;

function collectValues(data: unknown): { texts: Set<string>; nodes: Set<string>; learnt: LearntValues } {
  const lines: string[] = [];
  const texts = new Set<string>();
  const nodes = new Set<string>();
  const publicNames = new Set<string>();
  const learntValues: LearntValues[] = [];
  const collectText = (text: string, field: string): string => {
    // The space distinguishes a whole line from a captured value, which has no context.
    texts.add(LINE_FIELDS.test(field) ? ` ${text}` : text);
    lines.push(PRIVATE_FIELDS.test(field) ? `${field}=${text}` : text);
    for (const name of extractPublicNames(text, field)) publicNames.add(name);
    if (HOST_FIELDS.test(field)) {
      for (const entry of text.match(/(?:\[[\d,-]*\]|[^,\s])+/g) ?? []) nodes.add(entry.toLowerCase());
    }
    return text;
  };
  mapLogText(data, collectText, (values) => learntValues.push(values));
  for (const values of learntValues) values.publicNames.forEach((name) => publicNames.add(name));
  learntValues.push(learnValues(lines, publicNames));
  const mergeLists = (key: keyof LearntValues): string[] => learntValues.flatMap((values) => values[key]);
  const learnt = {
    users: mergeLists('users'),
    projects: mergeLists('projects'),
    secrets: mergeLists('secrets'),
    publicNames: [...publicNames, ...mergeLists('publicNames')],
  };
  return { texts, nodes, learnt };
}

function createMasks(placeholders: Placeholders, data: unknown, settings: RedactionSettings): Mask[] {
  const { hideNodes, keepPaths = false, hiddenValues = [] } = settings;
  const { texts, nodes, learnt } = collectValues(data);
  const publicNames = new Set(learnt.publicNames);
  const isNode = createNodePredicate(nodes);
  const isPublicName = (name: string): boolean => publicNames.has(name.toLowerCase()) || isNode(name);
  const maskNames = createNameMask(placeholders, learnt);
  // Composite values are masked before their parts: an address before its user and domain, a path before its owner.
  return [
    createSecretMask(placeholders, learnt.secrets),
    createAddressMask(placeholders),
    createPathMask(placeholders, { isPublicName, maskNames, keepPaths }),
    createDomainMask(placeholders, texts, nodes, isNode),
    maskNames,
    createValueMask(placeholders, isPublicName),
    // The remaining masks also apply within the values that the user keeps.
    (text) => placeholders.restoreProtected(text),
    createLiteralReplacer(hiddenValues, (value) => placeholders.getOrCreate('hidden', value)),
    ...(hideNodes
      ? [createNodeMask(placeholders, createNodePredicate([...nodes, ...[...texts].flatMap(findNodeNames)]))]
      : []),
  ];
}

/** Accepts any plain data, so a new field is redacted by default. */
export function redactData<T>(data: T, { context, ...settings }: RedactOptions = {}): Redacted<T> {
  const placeholders = new Placeholders(settings.keptValues);
  const masks = createMasks(placeholders, [data, context], settings);
  const redacted = mapLogText(data, (text, field) =>
    masks.reduce((masked, mask) => mask(masked, field), text),
  );
  return { data: redacted as T, replacements: placeholders.listReplacements() };
}
