/** Folds the whole log into its distinct messages. */
import { parseFrame } from '../parse/frames.ts';
import { getProcessKey, type Line } from '../parse/line.ts';
import { findFloorIndex } from '../scan/windows.ts';
import { getFileIndex } from '../scan/plan.ts';
import { SLICE_COUNT, type Template } from '../scan/scan-result.ts';
import type { JobAnalysis } from '../analysis/pipeline.ts';
import type { Candidate } from '../analysis/cause/ranking.ts';
import type { Details, Message } from '../model/diagnosis.ts';
import { getLocation, truncateText } from '../analysis/evidence.ts';
import { isUnclassifiedError, supportsFinding, type Finding } from '../analysis/findings.ts';
import { foldProcessSet, ProcessSet } from '../analysis/process-set.ts';
import type { AnalysisContext } from '../analysis/context.ts';
import { createLineSet, getScanTemplateId, hasWholeText, parseSample } from './line-sets.ts';

const MAX_MESSAGES = 1000;
const MAX_TRACE_LINES = 24;
const ROLES_BY_SEVERITY: Message['role'][] = [
  'origin',
  'knock-on',
  'teardown',
  'harmless',
  'context',
  'plain',
];

/** A template of the scan, or the parts of cut lines that read alike. */
interface Entry extends Omit<Template, 'sample'> {
  sample?: Uint8Array;
  body?: string;
  finding?: Finding;
  role: Message['role'];
  /** The rest of its trace. */
  followers: Entry[];
  head?: Entry;
  /** The message that its process prints before and after it in the windows; null if that varies. */
  predecessor?: Entry | null;
  successor?: Entry | null;
  /** Its occurrences as a part of a line. */
  parts?: Line[];
}

function getMessageRole(finding: Finding | undefined, winner?: Candidate): Message['role'] {
  if (finding?.role !== 'origin' || (winner && supportsFinding(finding, winner.primaryFinding)))
    return finding?.role ?? 'plain';
  return finding.fatal && winner ? 'knock-on' : 'origin';
}

class MessageFolder {
  readonly entries = new Map<number | string, Entry>();
  private readonly sliceStarts: number[];
  private readonly context: AnalysisContext;
  private readonly winner?: Candidate;
  private readonly survived: Set<Finding>;

  constructor({ context, winner, notes }: JobAnalysis) {
    this.survived = new Set(notes.map(({ candidate }) => candidate));
    this.context = context;
    this.winner = winner;
    this.sliceStarts = context.scanResult.slices.map(({ position }) => position);
    const cut = new Set(
      context.lines.filter(({ columns }) => columns).map(({ file, line }) => `${file} ${line}`),
    );
    for (const template of context.scanResult.templates.values()) {
      const isReplaced =
        cut.size > 0 &&
        template.count === 1 &&
        cut.has(`${getFileIndex(template.position)} ${template.line + 1}`);
      if (!isReplaced) this.entries.set(template.id, { ...template, role: 'plain', followers: [] });
    }
    const pairs: [Line, Entry, Line, Entry][] = [];
    const previousByProcess = new Map<string, [Line, Entry]>();
    for (const line of context.lines) {
      const entry = line.columns ? this.addPart(line) : this.entries.get(context.getTemplateId(line));
      if (!entry) continue;
      const key = `${line.windowIndex} ${getProcessKey(line.identity)}`;
      const isFirst = entry.body === undefined;
      entry.body ??= line.body;
      const wasPlain = !entry.finding;
      for (const finding of context.getFindings(line)) this.attachFinding(entry, finding);
      // Routine lines may share the template of the one that a rule knows, and must not stand as its example.
      if (wasPlain && entry.finding)
        Object.assign(entry, { body: line.body, position: line.position, line: line.line - 1 });
      const previous = previousByProcess.get(key);
      if (previous) {
        const [, earlier] = previous;
        earlier.successor = earlier.successor === undefined || earlier.successor === entry ? entry : null;
        entry.predecessor = entry.predecessor === undefined || entry.predecessor === earlier ? earlier : null;
      }
      if (isFirst && previous) pairs.push([...previous, line, entry]);
      previousByProcess.set(key, [line, entry]);
    }
    for (const pair of pairs) this.joinTrace(...pair);
  }

  private attachFinding(entry: Entry, finding: Finding): void {
    // Unless it is the verdict, an error message that no rule knows is just another message.
    if (isUnclassifiedError(finding) && finding !== this.winner?.primaryFinding) return;
    const role = this.survived.has(finding) ? 'harmless' : getMessageRole(finding, this.winner);
    const gain = ROLES_BY_SEVERITY.indexOf(entry.role) - ROLES_BY_SEVERITY.indexOf(role);
    if (gain > 0 || (gain === 0 && finding.weight > (entry.finding?.weight ?? 0)))
      Object.assign(entry, { finding, role });
  }

  private addPart(line: Line): Entry {
    const { context } = this;
    const id = context.getTemplateId(line);
    let entry = this.entries.get(id);
    if (!entry) {
      const { ranks, hosts } = new ProcessSet();
      entry = {
        id,
        count: 0,
        position: line.position,
        line: line.line - 1,
        slices: [0, 0, 0, 0],
        ranks,
        hosts,
        role: 'plain',
        followers: [],
      };
      this.entries.set(id, entry);
    }
    // The scan has counted a line whose other parts have no words under this very template.
    const isCounted =
      entry.sample &&
      entry.parts?.at(-1)?.position !== line.position &&
      getScanTemplateId(context, line) === id;
    if (!isCounted) entry.count++;
    (entry.parts ??= []).push(line);
    const slice = context.scanResult.slices[findFloorIndex(this.sliceStarts, line.position)]?.slice ?? 0;
    entry.slices[slice >> 5] = (entry.slices[slice >> 5] ?? 0) | (1 << slice);
    if (line.identity.rank !== undefined) entry.ranks.add(line.identity.rank);
    if (line.identity.host) entry.hosts.add(context.getHostId(line.identity.host));
    return entry;
  }

  /**
   * Two messages are one trace only if they are equally frequent, so that the count is that of the combination.
   * One rule must span both, or each process must print them in turn wherever the windows show one.
   */
  private joinTrace(before: Line, earlier: Entry, line: Line, entry: Entry): void {
    const head = earlier.head ?? earlier;
    if (
      earlier === entry ||
      earlier.count !== entry.count ||
      (head.followers.at(-1) ?? head) !== earlier ||
      head.followers.length >= MAX_TRACE_LINES
    )
      return;
    const isSpanned = this.context.getFindings(line).some(({ lines }) => lines.includes(before));
    const isRepeated = entry.count > 2 && (entry.role === 'plain') === (earlier.role === 'plain');
    const isContinued = Boolean(line.wrapped) && line.identity.kind !== 'none';
    const isFrame = parseFrame(line.body) !== undefined || /^Image PC Routine/.test(line.body);
    const isAlwaysAdjacent =
      earlier.successor === entry &&
      entry.predecessor === earlier &&
      earlier.ranks.size === entry.ranks.size &&
      earlier.hosts.size === entry.hosts.size;
    if (!isSpanned && !isContinued && !(isAlwaysAdjacent && (isRepeated || isFrame))) return;
    head.followers.push(entry);
    entry.head = head;
    if (entry.finding && !isFrame) this.attachFinding(head, entry.finding);
  }
}

export function foldMessages(analysis: JobAnalysis): Pick<Details, 'messages' | 'moreMessages'> {
  const { context } = analysis;
  const heads = [...new MessageFolder(analysis).entries.values()].filter(({ head }) => !head);
  const getSeverity = ({ role }: Entry): number => ROLES_BY_SEVERITY.indexOf(role);
  heads.sort((a, b) => getSeverity(a) - getSeverity(b) || a.count - b.count || a.position - b.position);
  // The commonest messages make up the log, so a cut takes from the middle.
  const moreMessages = heads.splice(0.8 * MAX_MESSAGES, Math.max(0, heads.length - MAX_MESSAGES)).length;
  const sliceIndexes = new Map(context.scanResult.slices.map(({ slice }, index) => [slice, index]));
  const isWhole = hasWholeText(context.scanResult);
  const getText = (entry: Entry): string => truncateText(entry.body ?? parseSample(context, entry));
  const messages = heads.map((entry): Message => {
    const trace = [entry, ...entry.followers];
    const slices: number[] = [];
    for (let slice = 0; slice < SLICE_COUNT; slice++)
      if ((entry.slices[slice >> 5] ?? 0) & (1 << slice)) slices.push(sliceIndexes.get(slice) ?? 0);
    const { finding, role, count } = entry;
    const shapes = trace.map(({ id }) => id);
    const parts = trace.flatMap(({ parts = [] }) => parts);
    const { lineSet, lineCount } = createLineSet(context, shapes, parts);
    return {
      lines: trace.map(getText),
      shapes,
      count,
      ...((context.scanResult.droppedLineCount > 0 || (parts.length > 0 && !isWhole)) && {
        isLowerBound: true,
      }),
      lineCount,
      ...(lineSet.included.length > 0 && { included: lineSet.included }),
      role,
      ...(finding && {
        rule: (role === 'origin' ? finding.effectiveRule : finding.rule).id,
        values: finding.values,
      }),
      ...foldProcessSet(entry, context.hosts),
      first: getLocation(context, { file: getFileIndex(entry.position), line: entry.line + 1 }),
      slices,
    };
  });
  return { messages, moreMessages };
}
