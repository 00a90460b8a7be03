/** Chooses the field that counts the job's steps: that of the outermost loop of its last phase. */
import type { Line } from '../../parse/line.ts';
import type { AnalysisContext } from '../context.ts';
import type { NumericMessage, Occurrence, Stream } from './messages.ts';
import { getTextPosition, type SampledText } from './sampled-lines.ts';
import { findMax, getQuantile, mapPairs } from './statistics.ts';

export interface StepMark {
  step: number;
  line: Line;
}

export interface StepCounter {
  message: NumericMessage;
  /** Of each stream, since the counter last restarted. */
  marks: Map<Stream, StepMark[]>;
  /** The stream with the most steps. */
  mainStream: Stream;
  total?: number;
  /** The usual difference between two printed steps. */
  stride: number;
  /** No label says that it counts steps. */
  isInferred: boolean;
  /** The steps have no numbers and the log is sampled, so all but the last are interpolated. */
  isInterpolated: boolean;
}

interface Candidate extends StepCounter {
  firstPosition: number;
  mainMarks: StepMark[];
}

/** These number the members of a list. */
const IDENTIFIER_LABEL = /rank|proc|thread|task|node|core|[cg]pu|device|atom|line|\b(?:id|np|size|bytes)\b/i;
const MAX_RESTART_FRACTION = 0.35;
const MIN_STEPS = 3;
const MIN_INFERRED_STEPS = 8;
const MIN_REGULAR_FRACTION = 0.8;

/** Whether the last line ends inside the number in `field`, as the last output of a killed program may. */
function isTruncated(occurrences: Occurrence[], field: number): boolean {
  const [previous, last] = occurrences.slice(-2);
  const value = last?.values[field] ?? NaN;
  return value < (previous?.values[field] ?? NaN) && last?.line.body.endsWith(`${value}`) === true;
}

function getLastRun(allOccurrences: Occurrence[], field: number): StepMark[] {
  const occurrences = isTruncated(allOccurrences, field) ? allOccurrences.slice(0, -1) : allOccurrences;
  const start = occurrences.findLastIndex(
    ({ values }, index) => !((values[field] ?? 0) >= (occurrences[index - 1]?.values[field] ?? -Infinity)),
  );
  return occurrences
    .slice(Math.max(0, start))
    .map(({ line, values }) => ({ line, step: values[field] ?? 0 }));
}

/** The scan has counted the lines of the whole log, which gives the last step of a sampled one. */
function numberTicks(context: AnalysisContext, text: SampledText, occurrences: Occurrence[]): StepMark[] {
  const [first, last] = [occurrences[0]?.line, occurrences.at(-1)?.line];
  if (!first || !last || text.isWholeFile(first.file))
    return occurrences.map(({ line }, index) => ({ line, step: index + 1 }));
  const { scanResult, ruleEngine } = context;
  const ids = new Set(occurrences.map(({ line }) => ruleEngine.lexer.hashTemplate(line.raw ?? line.text)));
  const count = [...ids].reduce((sum, id) => sum + (scanResult.templates.get(id)?.count ?? 0), 0);
  const stepsPerLine = (count - 1) / (last.line - first.line || 1);
  return occurrences.map(({ line }) => ({
    line,
    step: 1 + Math.round((line.line - first.line) * stepsPerLine),
  }));
}

function createCandidate(
  context: AnalysisContext,
  text: SampledText,
  message: NumericMessage,
  field: number,
): Candidate | undefined {
  const { fields, occurrences } = message;
  const role = fields[field]?.role;
  const isInferred =
    role === 'other' && field === 0 && !IDENTIFIER_LABEL.test(fields[0]?.label ?? '') && fields.length > 1;
  if (role !== 'step' && role !== 'tick' && !isInferred) return undefined;
  // OpenFOAM's `Time` is the step in a steady run, where it rises by one.
  const isNumbered = (list: Occurrence[]): boolean =>
    list.every(({ values }) => Number.isSafeInteger(values[field])) &&
    (role !== 'tick' || (fields.length === 1 && (list[1]?.values[0] ?? 0) - (list[0]?.values[0] ?? 0) === 1));
  const changes = [...occurrences.values()].flatMap((list) =>
    mapPairs(list, (previous, next) => (next.values[field] ?? 0) - (previous.values[field] ?? 0)),
  );
  if (
    role !== 'tick' &&
    changes.filter((change) => change < 0).length > MAX_RESTART_FRACTION * changes.length
  )
    return undefined;
  const marks = new Map<Stream, StepMark[]>();
  let isInterpolated = false;
  for (const [stream, list] of occurrences) {
    if (isNumbered(list)) marks.set(stream, getLastRun(list, field));
    else if (role === 'tick') {
      marks.set(stream, numberTicks(context, text, list));
      isInterpolated ||= !text.isWholeFile(stream.file);
    }
  }
  const [mainStream, mainMarks = []] = findMax(marks, ([, list]) => list.length) ?? [];
  const increments = mapPairs(mainMarks, (previous, next) => next.step - previous.step).filter(Boolean);
  const hasPeers = role === 'step' && marks.size > MIN_STEPS && increments.length > 0;
  if (!mainStream || (!hasPeers && increments.length + 1 < (isInferred ? MIN_INFERRED_STEPS : MIN_STEPS)))
    return undefined;
  const stride = increments.length > MIN_STEPS ? getQuantile(increments, 0.25) : Math.min(...increments);
  const mainOccurrences = occurrences.get(mainStream) ?? [];
  if (isInferred) {
    // Between two samples, any number of steps may be missing.
    const regularCount = mapPairs(mainMarks, (previous, next) =>
      text.findRun(previous.line.position) === text.findRun(next.line.position)
        ? next.step - previous.step === stride
        : next.step > previous.step,
    ).filter(Boolean).length;
    const hasMeasurement = mainOccurrences.some(({ values }) => values.some((value) => value % 1 > 0));
    if (!hasMeasurement || regularCount < MIN_REGULAR_FRACTION * mainMarks.length) return undefined;
  }
  const total =
    fields[field + 1]?.role === 'total'
      ? mainOccurrences.at(isTruncated(mainOccurrences, field + 1) ? -2 : -1)?.values[field + 1]
      : undefined;
  const firstPosition = getTextPosition(mainOccurrences[0]?.line);
  return { message, marks, mainStream, mainMarks, total, stride, isInferred, isInterpolated, firstPosition };
}

const getEndPosition = ({ mainMarks }: Candidate): number => getTextPosition(mainMarks.at(-1)?.line);
const getSpan = (candidate: Candidate): number =>
  getEndPosition(candidate) - getTextPosition(candidate.mainMarks[0]?.line);
const countPrintedSteps = ({ mainMarks }: Candidate): number =>
  new Set(mainMarks.map(({ step }) => step)).size;

export function findStepCounter(
  context: AnalysisContext,
  text: SampledText,
  messages: NumericMessage[],
): StepCounter | undefined {
  const all = messages.flatMap((message) =>
    message.fields.flatMap((_, field) => createCandidate(context, text, message, field) ?? []),
  );
  const candidates = all.some(({ isInferred }) => !isInferred)
    ? all.filter(({ isInferred }) => !isInferred)
    : all;
  // A counter that ends before another of its file starts belongs to an earlier phase.
  const lastStarts = new Map<number, number>();
  for (const {
    mainStream: { file },
    firstPosition,
  } of candidates)
    lastStarts.set(file, Math.max(lastStarts.get(file) ?? 0, firstPosition));
  const current = candidates.filter(
    (candidate) => getEndPosition(candidate) >= (lastStarts.get(candidate.mainStream.file) ?? 0),
  );
  const maxSpan = Math.max(...current.map(getSpan));
  return findMax(
    current.filter((candidate) => getSpan(candidate) >= maxSpan / 2 || candidate.total),
    (candidate) => countPrintedSteps(candidate) * (candidate.total ? 2 : 1) + candidate.marks.size,
  );
}
