/** Groups the sampled lines into repeating messages with numeric fields. */
import { addToGroup } from '../../model/collections.ts';
import type { Line } from '../../parse/line.ts';
import type { AnalysisContext } from '../context.ts';
import { createField, parseFields, type Field, type ParsedMessage } from './fields.ts';
import { extractProcessLabel } from './process-labels.ts';

/** The lines of one process in one file. Unlabelled lines form a stream of their own. */
export interface Stream {
  file: number;
  rank?: number;
  host?: string;
}

export interface Occurrence {
  line: Line;
  values: number[];
}

export interface NumericMessage {
  fields: Field[];
  occurrences: Map<Stream, Occurrence[]>;
  count: number;
}

export interface MessageIndex {
  messages: NumericMessage[];
  /** As the program states them. */
  hostsByRank: Map<number, string>;
}

interface TableHeader {
  labels: string[];
  rowCount: number;
  lastLine: number;
}

const MIN_OCCURRENCES = 3;
const MAX_BODY_LENGTH = 800;
const MAX_MESSAGES = 4096;
/** A header labels the rows after a gap in the samples only if it has labelled this many. */
const MIN_TABLE_ROWS = 3;
const MAX_LINES_BELOW_HEADER = 3;
/** Integers alone are worth reading only in a table, with a unit of memory or beside these words. */
const MAY_HAVE_FIELD =
  /\.\d|\de[-+]|^[-\d |,;]+$|nan|inf\b|\d ?[kmg]i?b|\dm?s\b| m?s\b|%\||step|\bit|iter|cyc|epoch|batch|sweep|gen|round|frame|update|incr|time|stp|\bts|traj|mem|rss/i;
const RANK_COLUMN = /^(?:(?:mpi_?)?rank|pe|myid)$/i;
const HAS_NUMBER = /(?<![\w.])(?:\.?\d|nan\b|inf)/i;

/** Remembers the last candidate header for each number of columns. */
class TableHeaders {
  private readonly headers = new Map<string, TableHeader>();
  private candidates: { header: Line; lastLine: number }[] = [];

  addCandidate(line: Line): void {
    if (/[a-z]/i.test(line.body))
      this.candidates = [...this.candidates.slice(-1), { header: line, lastLine: line.line }];
  }

  /** Other ranks may print any number of lines between a header and its first row. */
  skipLine({ file }: Line): void {
    for (const candidate of this.candidates) if (candidate.header.file === file) candidate.lastLine++;
  }

  findLabels(row: Line, columnCount: number): string[] | undefined {
    const key = `${row.file} ${columnCount}`;
    for (const { header, lastLine } of this.candidates.splice(0).reverse()) {
      const { file, text, body, identity } = header;
      if (file !== row.file || row.line - lastLine > MAX_LINES_BELOW_HEADER) continue;
      const labels = [
        body
          .replace(/^#|[|,;]| (?=[([])/g, (separator) => (separator === ' ' ? '' : ' '))
          .trim()
          .split(/ +/),
        text
          .slice(identity.length)
          .replace(/^\s*#/, '')
          .trim()
          .split(/\s*\|\s*|\s{2,}/)
          .filter(Boolean),
      ].find(({ length }) => length === columnCount);
      if (labels) this.headers.set(key, { labels, rowCount: 0, lastLine: row.line });
    }
    const header = this.headers.get(key);
    if (!header || (header.rowCount < MIN_TABLE_ROWS && row.line - header.lastLine > MAX_LINES_BELOW_HEADER))
      return undefined;
    header.rowCount++;
    header.lastLine = row.line;
    return header.labels;
  }
}

/** A launcher labels each piece of a line that a rank wrote without buffering. */
function removeRepeatedLabels({ text, body, identity }: Line): string {
  const label = identity.kind === 'rank' && body.includes('] ') && /^\[\d+\] /.exec(text)?.[0];
  return label ? text.slice(identity.length).replaceAll(label, '').replace(/\s+/g, ' ').trim() : body;
}

/** Returns the labels of the values of `message`, if `line` is a table row. Between bars, a row may have text cells. */
function findColumnLabels(headers: TableHeaders, line: Line, message: ParsedMessage): string[] | undefined {
  if (message.isRow) return headers.findLabels(line, message.values.length);
  if (!line.body.includes('|') || /[=:]/.test(line.body)) return undefined;
  const cells = line.body.split(/ ?\| ?/).filter(Boolean);
  if (cells.some((cell) => cell.includes(' '))) return undefined;
  const labels = headers
    .findLabels(line, cells.length)
    ?.filter((_, index) => HAS_NUMBER.test(cells[index] ?? ''));
  return labels?.length === message.values.length ? labels : undefined;
}

function applyHeader(message: ParsedMessage, labels: string[]): ParsedMessage {
  return { ...message, key: labels.join('\0'), getFields: () => labels.map((label) => createField(label)) };
}

export function indexMessages(context: AnalysisContext, lines: Line[]): MessageIndex {
  const streams = new Map<string, Stream>();
  const hostsByRank = new Map<number, string>();
  const groups = new Map<string, Omit<NumericMessage, 'fields'> & { first: ParsedMessage }>();
  const headers = new TableHeaders();
  for (const line of lines) {
    if (line.flat || line.body.length > MAX_BODY_LENGTH) continue;
    if (!HAS_NUMBER.test(line.body)) {
      headers.addCandidate(line);
      continue;
    }
    const label = extractProcessLabel(removeRepeatedLabels(line));
    const wrapperLabel = line.wrapper ? extractProcessLabel(line.wrapper) : undefined;
    let rank = context.getRank(line) ?? label.rank ?? wrapperLabel?.rank;
    const host = line.identity.host ?? label.host ?? wrapperLabel?.host;
    if (rank !== undefined && host && (label.rank ?? rank) === rank && !hostsByRank.has(rank))
      hostsByRank.set(rank, host);
    let message = MAY_HAVE_FIELD.test(label.text) ? parseFields(label.text) : undefined;
    if (label.rank !== undefined && !message?.isRow) headers.skipLine(line);
    if (!message) continue;
    const labels = findColumnLabels(headers, line, message);
    if (labels) {
      message = applyHeader(message, labels);
      const columnRank = message.values[labels.findIndex((text) => RANK_COLUMN.test(text))] ?? NaN;
      if (Number.isSafeInteger(columnRank) && columnRank >= 0) rank = columnRank;
    }
    let group = groups.get(message.key);
    if (!group && groups.size < MAX_MESSAGES)
      groups.set(message.key, (group = { first: message, occurrences: new Map(), count: 0 }));
    if (!group) continue;
    const streamKey = `${line.file} ${rank ?? host}`;
    let stream = streams.get(streamKey);
    if (!stream) streams.set(streamKey, (stream = { file: line.file, rank, host }));
    addToGroup(group.occurrences, stream, { line, values: message.values });
    group.count++;
  }
  const messages = [...groups.values()]
    .filter(({ count }) => count >= MIN_OCCURRENCES)
    .map(({ first, occurrences, count }) => ({ fields: first.getFields(), occurrences, count }));
  return { messages, hostsByRank };
}
