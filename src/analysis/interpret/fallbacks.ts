/** Gives a cause to the messages that only a fallback rule matched, and drops the other fallback matches. */
import { decodeErrno } from '../../parse/errno.ts';
import type { RuleRegistry } from '../../rules/registry.ts';
import { getWeight } from '../../rules/tiers.ts';
import { getRule, indexByLine, isGeneral, isSpecific, type Reading, type ReadingStep } from './reading.ts';

/** Within this many lines, a program's error message may only repeat its library's. */
const MAX_ECHO_DISTANCE = 5;

function classifyReading(reading: Reading, registry: RuleRegistry): Reading {
  const { rule, line } = reading;
  const { source = '', message = '', ...values } = reading.values;
  const decoded = decodeErrno(message);
  const topic = rule.fallback?.topics.find(({ pattern }) => pattern.test(`${source} ${decoded}`));
  return {
    ...reading,
    lines: reading.lines.slice(reading.lines.indexOf(line)),
    values: { ...values, message: decoded, component: rule.fallback?.component ?? '' },
    effectiveRule: topic ? getRule(registry, topic.rule) : rule,
    weight: getWeight(rule),
  };
}

/** After a blank line, what follows "Last error:" is another message. */
const isContiguous = ({ lines, line }: Reading): boolean =>
  line.line - (lines[lines.indexOf(line) - 1]?.line ?? line.line) <= 1;

const provesFailure = ({ rule }: Reading): boolean =>
  !rule.fallback && (rule.fatal ?? (rule.role === 'knock-on' || rule.role === 'teardown'));

/** Of messages that a job can survive, only those between the program's last error and the failure can explain it. */
function createRelevanceTest(readings: Reading[]): (fallback: Reading) => boolean {
  const knownLines = indexByLine(readings.filter((reading) => reading.rule.fallback ?? isSpecific(reading)));
  const failureIndexes = new Map<number, number>();
  const ownErrorIndexes = new Map<number, number>();
  for (const reading of readings) {
    const { file, index } = reading.line;
    if (failureIndexes.has(file)) continue;
    if (provesFailure(reading)) failureIndexes.set(file, index);
    else if (isGeneral(reading) && reading.rule.cause === 'app.error' && !knownLines.has(reading.line))
      ownErrorIndexes.set(file, index);
  }
  return ({ rule, line }) =>
    line.index <= (failureIndexes.get(line.file) ?? Infinity) &&
    (ownErrorIndexes.get(line.file) ?? -1) <=
      line.index + (rule.emitter === 'launcher' ? 0 : MAX_ECHO_DISTANCE);
}

export const resolveFallbacks: ReadingStep = (readings, { registry }) => {
  const fallbacks = readings.filter(({ rule }) => rule.fallback);
  if (fallbacks.length === 0) return readings;
  const readingsByLine = indexByLine(readings);
  const isRelevant = createRelevanceTest(readings);
  const isOutranked = (fallback: Reading): boolean =>
    (readingsByLine.get(fallback.line) ?? []).some((other) =>
      other.rule.fallback
        ? other.line === fallback.line && getWeight(other.rule) > getWeight(fallback.rule)
        : isSpecific(other) || (isGeneral(other) && other.rule.ending),
    );
  const classified = new Map(
    fallbacks
      .filter((each) => !isOutranked(each) && (each.rule.fatal ? isContiguous(each) : isRelevant(each)))
      .map((each) => [each, classifyReading(each, registry)]),
  );
  // A fatal message that repeats an earlier warning, as NCCL's "Last error" does, settles what that warning means.
  const fatalReadings = [...classified.values()].filter(({ rule }) => rule.fatal);
  const fatalByMessage = new Map(fatalReadings.map((each) => [each.values.message, each]));
  const fatalComponents = new Set(fatalReadings.map(({ values }) => values.component));
  return readings.flatMap((reading) => {
    if (!reading.rule.fallback) return reading;
    const result = classified.get(reading);
    if (!result || result.rule.fatal || !fatalComponents.has(result.values.component)) return result ?? [];
    const fatal = fatalByMessage.get(result.values.message);
    return fatal ? { ...result, effectiveRule: fatal.effectiveRule, weight: fatal.weight } : [];
  });
};
