/** Finds names in the columns of sacct, squeue, qstat, bjobs, ps and similar tables. */
import type { NameCandidate } from './name-contexts.ts';

const COLUMN_KINDS: [NameCandidate['kind'], RegExp][] = [
  ['user', /^(?:r?user(?:_?name)?|uid|owner|login)$/i],
  ['project', /^(?:account|acct|group|proj(?:ect)?(?:_name)?|wckey|bank|reservation)$/i],
  ['public', /^(?:job_?name|name|partition|queue|command)$/i],
];
const ID_COLUMN = /^(?:job[-_]?id(?:raw)?|pid)$/i;
/** A header has one of these too, which distinguishes it from prose about users. */
const COMPANION_COLUMN =
  /^(?:job[-_]?id(?:raw)?|pid|state?|partition|queue|cluster|elapsed|exitcode|qos|rawshares|used|usage|quota|balance)$/i;
const HEADER_KEYWORD = /user|uid|owner|login|acc[ot]|group|proj|job_?name/i;
const NAME_CELL = /^[\p{L}\w][\p{L}\w.@-]*(?=[+*]?$)/u;

interface Cell {
  text: string;
  start: number;
  end: number;
}

interface Header {
  columns: (Cell & { kind?: NameCandidate['kind'] })[];
  separator?: string;
}

function splitCells(line: string, separator?: string): Cell[] {
  if (separator) return line.split(separator).map((text) => ({ text: text.trim(), start: 0, end: 0 }));
  return Array.from(line.matchAll(/\S+/g), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
}

function parseHeader(line: string): Header | undefined {
  if (!HEADER_KEYWORD.test(line) || /\d|[.:] /.test(line)) return undefined;
  const separator = /[|;]|,(?! )/.exec(line)?.[0];
  // PBS prints "Job ID" and "Time Use" as single columns.
  const cells = splitCells(line.replace(/(?<=job) (?=id\b)|(?<=time) (?=use\b)/gi, '_'), separator);
  if (!cells.some(({ text }) => COMPANION_COLUMN.test(text))) return undefined;
  if (!cells.some(({ text }) => ID_COLUMN.test(text)) && cells.some(({ text }) => /^[a-z]/.test(text)))
    return undefined;
  const columns = cells.map((cell) => ({
    ...cell,
    kind: COLUMN_KINDS.find(([, label]) => label.test(cell.text))?.[0],
  }));
  return { columns, separator };
}

/** Returns the cell of each column, or undefined if `line` is not a row of this table. */
function parseRow(line: string, { columns, separator }: Header): (Cell | undefined)[] | undefined {
  const cells = splitCells(line, separator);
  const idIndex = columns.findIndex(({ text }) => ID_COLUMN.test(text));
  if (separator || idIndex < 0)
    return cells.length === columns.length && !/: /.test(line) ? cells : undefined;
  if (!/^\d[\w.+[\]%,-]*$/.test(cells[idIndex]?.text ?? '') && !/^\s*\S+\s+\d/.test(line)) return undefined;
  if (cells.length === columns.length) return cells;
  // Empty cells, or cells with spaces: a cell belongs to the label above it.
  let cellIndex = 0;
  return columns.map(({ start, end }) => {
    while ((cells[cellIndex]?.end ?? Infinity) <= start) cellIndex++;
    return (cells[cellIndex]?.start ?? Infinity) < end ? cells[cellIndex] : undefined;
  });
}

/** `lines` must be in printed order. */
export function findNamesInTables(lines: Iterable<string>): NameCandidate[] {
  const names: NameCandidate[] = [];
  let header: Header | undefined;
  for (const line of lines) {
    const nextHeader = parseHeader(line);
    if (nextHeader) header = nextHeader;
    if (nextHeader || !header || /^[\s|+=-]*$/.test(line)) continue;
    const cells = parseRow(line, header);
    if (!cells) header = undefined;
    for (const [index, { kind }] of header?.columns.entries() ?? []) {
      const name = kind && NAME_CELL.exec(cells?.[index]?.text ?? '')?.[0];
      if (kind && name) names.push({ name, kind, isCertain: false });
    }
  }
  return names;
}
