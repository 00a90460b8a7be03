/** The settings that a run states: in its script, its environment and its output before the first step. */
import { getLocation } from '../analysis/evidence.ts';
import type { JobAnalysis } from '../analysis/pipeline.ts';
import { getTextPosition } from '../analysis/series/sampled-lines.ts';
import { groupBy } from '../model/collections.ts';
import type { SourceLocation } from '../model/diagnosis.ts';
import type { TextKind } from '../model/vocabulary.ts';
import type { Line } from '../parse/line.ts';
import { hashLine } from './outline.ts';
import { EXIT_STATUS, parseSettings, removeQuotes, type ParsedSetting } from './parse-settings.ts';

export interface Setting extends ParsedSetting, SourceLocation {}

/** Joins the values of a setting that a run states more than once. */
export const VALUE_SEPARATOR = '; ';

const MAX_SETTINGS = 4000;
const MAX_VALUE_LENGTH = 4000;
const MAX_LINE_LENGTH = 20_000;
const MAX_WHOLE_LINE_LENGTH = 160;
/** A name with more values than this is a measurement, or differs by rank. */
const MAX_VALUES = 3;
const SOURCE_KINDS: TextKind[] = ['output', 'script', 'trace', 'environment'];
/** In output, a line that is compared whole has a word and a separate figure. */
const WORD_AND_FIGURE = /^(?=.*\p{L}{3}).*(?<![\w.-])\d/u;

/** The lines of the rules' windows and the sampled lines between them, without diagnostics. */
function listSourceLines({ context, output, series }: JobAnalysis): { line: Line; kind: TextKind }[] {
  const positions = new Set(context.lines.map(getTextPosition));
  const isStatement = (line: Line): boolean =>
    EXIT_STATUS.test(line.body) ||
    ((context.getKind(line) !== 'output' || output.isOutput(line) || line.body.startsWith('#')) &&
      context.getFindings(line).every(({ role }) => role === 'context'));
  return [
    ...context.lines.filter(isStatement).map((line) => ({ line, kind: context.getKind(line) })),
    ...series.text.lines
      .filter((line) => !positions.has(getTextPosition(line)))
      .map((line) => ({ line, kind: 'output' as const })),
  ]
    .filter(({ line, kind }) => SOURCE_KINDS.includes(kind) && line.body.length <= MAX_LINE_LENGTH)
    .sort((a, b) => a.line.position - b.line.position);
}

export function collectSettings(analysis: JobAnalysis): Setting[] {
  const { context, series, winner } = analysis;
  // What follows the first step or the failure is a result.
  const endsByFile = new Map<number, number>();
  const firstMarks = [...(series.counter?.marks.values() ?? [])].flatMap(([mark]) => mark?.line ?? []);
  for (const { file, position } of [...firstMarks, ...(winner ? [winner.primaryFinding.line] : [])])
    endsByFile.set(file, Math.min(position, endsByFile.get(file) ?? Infinity));
  const settings = listSourceLines(analysis).flatMap(({ line, kind }): Setting[] => {
    const isResult = kind === 'output' && line.position >= (endsByFile.get(line.file) ?? Infinity);
    const parsed = parseSettings(line.body).filter(
      (setting) => !isResult || !['argument', 'environment'].includes(setting.kind),
    );
    const { body } = line;
    if (
      parsed.length === 0 &&
      kind === 'output' &&
      !isResult &&
      body.length <= MAX_WHOLE_LINE_LENGTH &&
      WORD_AND_FIGURE.test(body)
    )
      parsed.push({ kind: 'line', name: String(hashLine(context, line)), value: body });
    return parsed.map((setting) => ({ ...setting, ...getLocation(context, line) }));
  });
  return [...groupBy(settings, ({ kind, name }) => `${kind} ${name}`).values()]
    .flatMap((group) => {
      const values = [...new Map(group.map(({ value }) => [removeQuotes(value), value])).values()];
      const [first] = group;
      if (!first || values.length > (first.kind === 'line' ? 1 : MAX_VALUES)) return [];
      return { ...first, value: values.join(VALUE_SEPARATOR).slice(0, MAX_VALUE_LENGTH) };
    })
    .slice(0, MAX_SETTINGS);
}
