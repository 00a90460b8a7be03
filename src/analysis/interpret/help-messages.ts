/** Finds the boxed help messages of Open MPI, PRRTE and PMIx that no rule knows. */
import type { Line } from '../../parse/line.ts';
import { createReading, indexByLine, isSpecific, sortReadings, type ReadingStep } from './reading.ts';

const BORDER = '-'.repeat(74);
const MAX_BOX_LINES = 45;
/** Programs draw boxes too, so the text must be prose in the launcher's terms. */
const PROSE = /^[A-Za-z]\S*(?: \S+){4}/;
const STACK_TERMS =
  /Open MPI|\b(?:PRR?TE|ORTE|PMIx|MCA|DVM|BTL|MTL|PBS|LSF|Flux|Slurm|mpirun|prterun|(?:host|rank)file|slots?|daemons?|allocation|directive|qualifier|mapping|binding|topology|MPI process(?:es)?|communicator|application context)\b|\b(?:PBS|SLURM|PMIX|LD_LIBRARY)_|\bflux_|(?:Local host|Hostname|Node|Host):/;
const ERROR_WORDS =
  /\b(?:fail|error|unable|cannot|can't|not\b|no\b|none\b|invalid|unrecognized|abort|conflict|refused|exceed|more \w+ (?:were|than))/i;
const CONTINUATION_WORDS =
  /\bwarning\b|will (?:continue|proceed|be ignored)|we will (?:continue|ignore)|falling back|performance|deprecated/i;

function findBoxes(lines: Line[]): Line[][] {
  const boxes: Line[][] = [];
  let top: Line | undefined;
  for (const line of lines) {
    if (line.body !== BORDER) continue;
    const distance = top?.windowIndex === line.windowIndex ? line.index - top.index : Infinity;
    const isBottom = distance > 1 && distance <= MAX_BOX_LINES;
    if (top && isBottom) boxes.push(lines.slice(top.index + 1, line.index));
    top = isBottom ? undefined : line;
  }
  return boxes;
}

export const readHelpMessages: ReadingStep = (readings, { lines, registry, isOutput }) => {
  const boxes = findBoxes(lines);
  if (boxes.length === 0) return readings;
  const knownLines = indexByLine(readings.filter(isSpecific));
  const errnoLines = indexByLine(readings.filter(({ rule }) => rule.tier === 'specific-fault'));
  const firstLines = new Map(boxes.flatMap((box) => box.map((line) => [line, box[0] ?? line] as const)));
  // That rule matches a box's closing sentence, but the reason is in its first.
  const anchored = readings.map((reading) => {
    const line = reading.rule.id === 'open-mpi.request-refused' && firstLines.get(reading.line);
    return line ? { ...reading, line, offset: 0, lines: [line, ...reading.lines] } : reading;
  });
  const unknown = boxes.flatMap((box) => {
    if (box.some((line) => knownLines.has(line) || !isOutput(line))) return [];
    const text = box.map(({ body }) => body).join(' ');
    if (!PROSE.test(text) || !STACK_TERMS.test(text) || !ERROR_WORDS.test(text)) return [];
    const [message = ''] = text.split(/(?<=[a-z)]\.) /, 1);
    if (CONTINUATION_WORDS.test(text)) {
      // A harmless finding would hide an errno's text in the box.
      const hasErrno = box.some((line) => errnoLines.has(line));
      return hasErrno ? [] : createReading(registry, 'open-mpi.unknown-warning', box, { message });
    }
    return createReading(registry, 'open-mpi.unknown-help-message', box, { message, source: text });
  });
  return sortReadings([...anchored, ...unknown]);
};
