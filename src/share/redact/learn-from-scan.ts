/** Learns private values while the scan's text is still at hand. */
import type { AnalysisContext } from '../../analysis/context.ts';
import type { LearntValues } from '../../model/diagnosis.ts';
import type { Facts } from '../../model/vocabulary.ts';
import { blankDecorations, removeBlanks } from '../../parse/clean.ts';
import { learnValues } from './learn.ts';
import { extractPublicNames } from './fields.ts';

const decoder = new TextDecoder();

/** Of lines that differ only in their digits, later ones rarely hold a new name. */
const MAX_LINES_PER_PATTERN = 8;

function omitRepeatedLines(lines: string[]): string[] {
  const counts = new Map<string, number>();
  return lines.filter((line) => {
    const pattern = line.replace(/\d+/g, '');
    const count = counts.get(pattern) ?? 0;
    counts.set(pattern, count + 1);
    return count < MAX_LINES_PER_PATTERN;
  });
}

/** What `learnFromScan` reads. It is plain data, so that another worker can do the learning. */
export interface LearningInput {
  lines: string[];
  /** The first line of every message template, wherever in the input it stands. */
  samples: string[];
  facts: Facts;
  /** Joined by commas. */
  hosts: string;
}

export const collectLearningInput = ({
  lines,
  scanResult,
  facts,
  hosts,
}: AnalysisContext): LearningInput => ({
  lines: lines.map(({ text }) => text),
  samples: Array.from(scanResult.templates.values(), ({ sample }) => decoder.decode(sample)),
  facts,
  hosts: hosts.join(),
});

export function learnFromScan({ lines, samples, facts, hosts }: LearningInput): LearntValues {
  const sampleLines = samples.map((sample) => removeBlanks(blankDecorations(sample)).trimEnd());
  const publicNames = [...Object.entries(facts), ['hosts', hosts]].flatMap(([field = '', text = '']) =>
    extractPublicNames(text, field),
  );
  return learnValues(omitRepeatedLines([...lines, ...sampleLines]), publicNames);
}
