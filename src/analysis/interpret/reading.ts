/** What the steps in this directory share. Each takes the matches in printed order and returns new ones. */
import { addToGroup } from '../../model/collections.ts';
import type { Line } from '../../parse/line.ts';
import type { Match } from '../../rules/matcher.ts';
import type { RuleRegistry } from '../../rules/registry.ts';
import type { Rule } from '../../rules/rule.ts';
import type { Values } from '../../model/vocabulary.ts';

/** A match, with the meaning that the text around it gives it. */
export interface Reading extends Match {
  /** Replaces the rule's own meaning, or the general one for the termination that it reports. */
  effectiveRule?: Rule;
  /** Replaces the effective rule's weight. */
  weight?: number;
}

export interface ReadingInput {
  lines: Line[];
  registry: RuleRegistry;
  /** Whether a line is the job's output, and not a script or prose. */
  isOutput: (line: Line) => boolean;
}

export type ReadingStep = (readings: Reading[], input: ReadingInput) => Reading[];

export const isGeneral = ({ rule }: Match): boolean => rule.id.startsWith('general.');

/** Whether a stack's own rule says what the message means. */
export const isSpecific = (match: Match): boolean =>
  !isGeneral(match) && !match.rule.fallback && match.rule.role !== 'context';

export function indexByLine(readings: Reading[]): Map<Line, Reading[]> {
  const index = new Map<Line, Reading[]>();
  for (const reading of readings) for (const line of reading.lines) addToGroup(index, line, reading);
  return index;
}

export function getRule(registry: RuleRegistry, id: string): Rule | undefined {
  return registry.find(id)?.rule;
}

/** A reading of `lines` by a rule that has no pattern. The first line is its evidence. */
export function createReading(registry: RuleRegistry, id: string, lines: Line[], values: Values): Reading[] {
  const [entry, line, lastLine] = [registry.find(id), lines[0], lines.at(-1)];
  if (!entry || !line || !lastLine) return [];
  const to = lastLine.order + lastLine.body.length;
  return [{ ...entry, values, line, offset: 0, identity: line.identity, lines, from: line.order, to }];
}

export const sortReadings = (readings: Reading[]): Reading[] =>
  readings.toSorted((a, b) => a.line.order + a.offset - (b.line.order + b.offset));
