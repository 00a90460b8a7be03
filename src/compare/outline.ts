/** A run's ordinary output in printed order, by which two runs are aligned. */
import type { AnalysisContext } from '../analysis/context.ts';
import { truncateText } from '../analysis/evidence.ts';
import type { Finding } from '../analysis/findings.ts';
import type { JobAnalysis } from '../analysis/pipeline.ts';
import { getTextPosition } from '../analysis/series/sampled-lines.ts';
import { groupBy } from '../model/collections.ts';
import { findEnclosingBox } from '../parse/boxes.ts';
import type { Line } from '../parse/line.ts';
import { getFileIndex } from '../scan/plan.ts';
import type { ProcessKind } from '../scan/prefixes.ts';
import { parseSample } from '../summary/line-sets.ts';

export interface OutlineLine {
  line: number;
  /** The template id or, for a row of figures, minus its number of columns. */
  key: number;
  /** Only for the first and last line of each message, and near the end of the file. */
  text?: string;
  /** Only for lines of the step counter. */
  step?: number;
  /** A warning, or a message of the MPI library. A run can pass such a point without printing it. */
  isIncidental?: boolean;
}

export interface Outline {
  file: string;
  /** Of a large file, the sampled lines and the first line of each message. */
  lines: OutlineLine[];
  /** Pairs of a key and its number of lines, where that is known. */
  counts: [key: number, count: number][];
  /** The scan did not list all messages, so an absent key may have been printed. */
  hasUnlistedMessages: boolean;
  /** The line of the failure, if it is in this file. */
  failureLine?: number;
  /** The file belongs to the rank that failed. */
  isCulprit?: boolean;
}

export const listMarks = ({ lines }: Outline): OutlineLine[] =>
  lines.filter(({ step }) => step !== undefined);
export const listKeys = ({ lines }: Outline): Set<number> => new Set(lines.map(({ key }) => key));

const MAX_FILES = 4;
const MAX_REPORT_LINES = 20;
const MAX_TAIL_TEXTS = 300;
/** Lines without any of the hashed letters share this template. */
const EMPTY_TEMPLATE_ID = 0;
/** Other prefixes are those of a launcher, a daemon or the MPI library. */
const PROGRAM_KINDS: ProcessKind[] = ['none', 'rank'];
const FIGURE = /(?<![\w.])[-+]?\.?\d[\d.:]*(?:[ed][-+]?\d+)?/gi;
const INCIDENTAL =
  /\b(?:\w*warn(?:ing)?s?|deprecat\w+|retry\w*|debug)\b|^(?:MPI startup|srun:)|\bNCCL INFO\b|^rank \d+ of \d+/i;

/** The first and last line of the report that LSF adds to a job's output. */
const REPORT_START = /^(?:Sender: LSF System|PS:$)/;
const REPORT_END = /^(?:The output \(if any\)|Read file <)/;

function removeSchedulerReports(lines: OutlineLine[]): OutlineLine[] {
  const kept: OutlineLine[] = [];
  let reportStart: number | undefined;
  for (const line of lines) {
    if (REPORT_START.test(line.text ?? '')) reportStart = kept.length;
    if (!REPORT_END.test(line.text ?? '')) kept.push(line);
    else [kept.length, reportStart] = [reportStart ?? kept.length, undefined];
  }
  return kept;
}

/** Undefined for blank lines and rules. */
function getKey(templateId: number, body: string): number | undefined {
  if (templateId !== EMPTY_TEMPLATE_ID) return /[\p{L}\d]/u.test(body) ? templateId : undefined;
  const columnCount = body.match(FIGURE)?.length;
  return columnCount && -columnCount;
}

/** A sampled line outside the rules' windows has no index in `context.lines`. */
export const hashLine = ({ ruleEngine }: AnalysisContext, line: Line): number =>
  ruleEngine.lexer.hashTemplate(line.raw ?? line.text);

function listOrdinaryLines({ context, output, series }: JobAnalysis): (OutlineLine & { file: number })[] {
  const steps = new Map(
    [...(series.counter?.marks.values() ?? [])].flat().map(({ line, step }) => [line, step]),
  );
  const isOrdinary = new Map<number, boolean>();
  const diagnosticIds = new Set<number>();
  const ordinaryIds = new Set<number>();
  for (const line of context.lines) {
    // Lines of equal length can look like one wrapped line.
    const repeatsOutput = line.wrapped === true && ordinaryIds.has(context.getTemplateId(line));
    const isOutput =
      (repeatsOutput || output.isOutput(line)) &&
      context.getFindings(line).every(({ role }) => role === 'context');
    isOrdinary.set(getTextPosition(line), isOutput);
    (isOutput ? ordinaryIds : diagnosticIds).add(context.getTemplateId(line));
  }
  const sampled = series.text.lines.flatMap((line) => {
    const [templateId, step] = [hashLine(context, line), steps.get(line)];
    const key = getKey(templateId, line.body);
    const isOutput =
      isOrdinary.get(getTextPosition(line)) ??
      (ordinaryIds.has(templateId) || !diagnosticIds.has(templateId));
    return key !== undefined && (isOutput || step !== undefined)
      ? {
          file: line.file,
          line: line.line,
          key,
          text: line.body,
          step,
          isIncidental: !PROGRAM_KINDS.includes(line.identity.kind),
        }
      : [];
  });
  const unsampled = [...context.scanResult.templates.values()].flatMap((template) => {
    const file = getFileIndex(template.position);
    if (series.text.findRun(template.position) >= 0 || diagnosticIds.has(template.id)) return [];
    const text = parseSample(context, template);
    const key = getKey(template.id, text);
    return key !== undefined && context.provenance.fileKinds[file] === 'output'
      ? { file, line: template.line + 1, key, text }
      : [];
  });
  return [...sampled, ...unsampled];
}

function compactLines(lines: OutlineLine[]): OutlineLine[] {
  const groups = groupBy(lines, ({ key }) => key);
  return lines.map((entry, index) => {
    const { line, key, text = '', step, isIncidental } = entry;
    const group = groups.get(key) ?? [];
    const keepsText = entry === group[0] || entry === group.at(-1) || index >= lines.length - MAX_TAIL_TEXTS;
    return {
      line,
      key,
      ...(keepsText && { text: truncateText(text) }),
      ...(step !== undefined && { step }),
      ...(step === undefined && (isIncidental === true || INCIDENTAL.test(text)) && { isIncidental: true }),
    };
  });
}

/** The first line of the error report that `failure` is a part of. */
function findReportStart(context: AnalysisContext, { line }: Finding): number {
  const isInReport = (other: Line): boolean =>
    other.file === line.file && line.line - other.line <= MAX_REPORT_LINES;
  const first = context.findings.find(
    ({ role, line: other }) => role !== 'context' && role !== 'harmless' && isInReport(other),
  );
  const start = first?.lines[0] ?? line;
  return Math.min(line.line, (findEnclosingBox(context.lines, start)?.[0] ?? start).line);
}

/** Outlines the culprit's file, the step counter's file and those with the most output. */
export function createOutlines(analysis: JobAnalysis): Outline[] {
  const { context, series, winner } = analysis;
  const { templates, droppedLineCount } = context.scanResult;
  const fault = winner?.primaryFinding;
  const failure = context.findings.find(({ fatal, order }) => fatal && order >= (fault?.order ?? 0)) ?? fault;
  const isCulprit = (file: number): boolean =>
    file === fault?.line.file && context.files[file]?.rank !== undefined;
  const getPriority = (file: number): number =>
    2 * Number(isCulprit(file)) + Number(file === series.counter?.mainStream.file);
  const linesByFile = groupBy(listOrdinaryLines(analysis), ({ file }) => file);
  const hasRankFiles = context.files.some(({ rank }) => rank !== undefined);
  return [...linesByFile]
    .sort(([a, aLines], [b, bLines]) => getPriority(b) - getPriority(a) || bLines.length - aLines.length)
    .slice(0, MAX_FILES)
    .map(([file, lines]) => {
      const counts = [...groupBy(lines, ({ key }) => key)].flatMap(([key, group]): Outline['counts'] => {
        if (series.text.isWholeFile(file)) return [[key, group.length]];
        // The scan counts over all files, and does not count the parts of a line.
        const count = hasRankFiles ? 0 : (templates.get(key)?.count ?? 0);
        return count >= group.length ? [[key, count]] : [];
      });
      return {
        file: context.files[file]?.name ?? '',
        lines: compactLines(removeSchedulerReports(lines.sort((a, b) => a.line - b.line))),
        counts,
        hasUnlistedMessages: droppedLineCount > 0 && !series.text.isWholeFile(file),
        ...(failure?.line.file === file && { failureLine: findReportStart(context, failure) }),
        ...(isCulprit(file) && { isCulprit: true }),
      };
    });
}
