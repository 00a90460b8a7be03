/** Reads chained Python exceptions as one record, and keeps the exception that gives the reason. */
import { getProcessKey, type Line } from '../../parse/line.ts';
import { indexByLine, type Reading, type ReadingStep } from './reading.ts';

const SEPARATOR = /^(?:During handling of the above exception|The above exception was the direct cause)/;
/** Programs catch these as part of their control flow, and raise the informative exception in the handler. */
const LOOKUP_EXCEPTION = /^(?:KeyError|AttributeError|IndexError|StopIteration)\b/;
const EXCEPTION = /^(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception)\b/;
const MAX_TRACEBACK_LINES = 200;

function findOwnLine(
  lines: Line[],
  separator: Line,
  step: 1 | -1,
  accepts: (line: Line) => boolean,
): Line | undefined {
  const processKey = getProcessKey(separator.identity);
  for (let distance = 1; distance <= MAX_TRACEBACK_LINES; distance++) {
    const line = lines[separator.index + step * distance];
    if (line?.windowIndex !== separator.windowIndex) break;
    if (getProcessKey(line.identity) === processKey && accepts(line)) return line;
  }
  return undefined;
}

export const readExceptionChains: ReadingStep = (readings, { lines }) => {
  const separators = lines.filter(({ body }) => SEPARATOR.test(body));
  if (separators.length === 0) return readings;
  const readingsByLine = indexByLine(readings);
  const isGeneric = ({ rule }: Reading): boolean => rule.id === 'python.exception';
  const supersededLines = new Set<Line>();
  for (const separator of separators) {
    const inner = findOwnLine(lines, separator, -1, () => true);
    const outer = findOwnLine(lines, separator, 1, ({ body }) => EXCEPTION.test(body));
    if (!inner || !outer) continue;
    const innerReadings = (readingsByLine.get(inner) ?? []).filter(({ line }) => line === inner);
    const isKnown = innerReadings.some(
      ({ rule }) =>
        rule.role === 'knock-on' || (rule.role === 'origin' && rule.cause !== 'app.error' && !rule.fallback),
    );
    if (isKnown) supersededLines.add(outer);
    else if (LOOKUP_EXCEPTION.test(inner.body) && readingsByLine.get(outer)?.some(isGeneric))
      supersededLines.add(inner);
  }
  return readings.filter((reading) => !(isGeneric(reading) && supersededLines.has(reading.line)));
};
