/** Reads the tables that sacct prints. The user chooses their columns, order, widths and delimiter. */
import type { Fact, Facts } from '../model/vocabulary.ts';

const STATES = [
  'CANCELLED',
  'COMPLETED',
  'FAILED',
  'TIMEOUT',
  'OUT_OF_MEMORY',
  'NODE_FAIL',
  'BOOT_FAIL',
  'DEADLINE',
  'PREEMPTED',
  'REQUEUED',
  'RUNNING',
  'PENDING',
  'RESIZING',
  'SUSPENDED',
] as const;
export type JobState = (typeof STATES)[number];

export interface AccountingRow {
  /** The index of its line. */
  index: number;
  /** "4711" or "4711_2". The components of a heterogeneous job share one. Empty without a JobID column. */
  jobId: string;
  /** The id of an array task or a component, as `SLURM_JOB_ID` gives it. */
  rawJobId?: string;
  /** "batch", "extern" or a number. Undefined in the job's own row. */
  step?: string;
  state?: JobState;
  /** The state is "CANCELLED by UID": a user or the step itself requested it. */
  hasCanceller: boolean;
  /** "status:signal" */
  exitCode?: string;
  /** By lower-case column name. */
  cells: Map<string, string>;
}

export interface AccountingTable {
  /** The indexes of the header and its ruler. */
  headerIndexes: number[];
  rows: AccountingRow[];
}

const COLUMNS = [
  'jobidraw',
  'jobid',
  'jobname',
  'state',
  'exitcode',
  'elapsed',
  'totalcpu',
  'timelimit',
  'reqmem',
  'maxrss',
  'nodelist',
  'start',
  'end',
];
const HEADER = /^\s*(?:[A-Z][\w+]*[ |,;\t]+)+[A-Z][\w+]*\|?$/;
const RULER = /^\s*-+(?: -+)+$/;
const JOB_ID = /^(\d+(?:_\d+)?)(?:_\[.*|\+(\d+))?(?:\.(\w*)\+?)?(\+)?$/;
const EXIT_CODE = /^\d{1,3}:(?:0|[1-9]\d{0,2})$/;
/** Without a header (`-n`), only a row that has an id, a state and an exit code is recognised. */
const ROW_WITHOUT_HEADER =
  /^\s*\d\d[\w.+]*[ |](?:.{0,200}[ |])?[A-Z_]{5,}(?:\+| by \d+\+?)?[ |](?:.{0,200}[ |])?\d{1,3}:\d{1,3}(?:$|[ |])/;

/** squeue prints a job's time as minutes and seconds, which has the form of an exit code. */
const QUEUE_HEADER = /\b(?:JOBID|PARTITION|TIME_LEFT|NODELIST)\b/;
const ACTIVE_STATES: (JobState | undefined)[] = ['RUNNING', 'PENDING', 'RESIZING', 'SUSPENDED'];

/** sacct replaces the last character of a truncated cell by `+`. */
function expandName<Name extends string>(cell: string, names: readonly Name[]): Name | undefined {
  const isTruncated = cell.length > 3 && cell.endsWith('+');
  return names.find((name) => (isTruncated ? name.startsWith(cell.slice(0, -1)) : name === cell));
}

const parseState = (cell: string): JobState | undefined => expandName(cell.replace(/ .*/, ''), STATES);

type CellReader = (text: string) => Map<string, string>;

/** Identifies cells by their form, for a row that has no header or has lost its alignment. */
function readCellsByForm(text: string): Map<string, string> {
  const words = text.trim().split(/(?<!CANCELLED| by)[\s|]+/);
  return new Map([
    ['jobid', words.find((word) => JOB_ID.test(word)) ?? ''],
    ['state', words.findLast((word) => parseState(word)) ?? ''],
    ['exitcode', words.find((word) => EXIT_CODE.test(word)) ?? ''],
  ]);
}

function createCellReader(header: string, ruler: string | undefined): CellReader | undefined {
  if (header.length > 4000 || !/JobID|State/.test(header) || !HEADER.test(header)) return undefined;
  const delimiter = /[|,;\t]/.exec(header)?.[0];
  const names = header
    .trim()
    .toLowerCase()
    .split(delimiter ?? /\s+/);
  const columns = names.map((name) => expandName(name.trim(), COLUMNS) ?? name);
  const hasId = columns.includes('jobid') || columns.includes('jobidraw');
  if (
    !hasId &&
    !(columns.includes('state') && columns.some((name) => /^(?:exitcode|elapsed|maxrss)$/.test(name)))
  )
    return undefined;
  const toCells = (values: string[]): Map<string, string> =>
    new Map(columns.map((column, index) => [column, values[index]?.trim() ?? '']));
  if (delimiter) return (text) => toCells(text.split(delimiter));
  // Cells can be empty, so only the ruler tells where a column is.
  const spans = Array.from(
    ruler?.matchAll(/-+/g) ?? [],
    ({ index, 0: dashes }) => [index, index + dashes.length] as const,
  );
  return (text) => {
    if (spans.length > 0 && spans.every(([, end]) => !text.charAt(end).trim()))
      return toCells(spans.map(([start, end]) => text.slice(start, end)));
    const words = text.trim().split(/(?<!CANCELLED| by)\s+/);
    return words.length === columns.length ? toCells(words) : readCellsByForm(text);
  };
}

function parseRow(
  cells: Map<string, string>,
  index: number,
  previous?: AccountingRow,
): AccountingRow | undefined {
  const idCell = cells.get('jobid') ?? cells.get('jobidraw');
  const stateCell = cells.get('state');
  const state = parseState(stateCell ?? '');
  const [, id = '', component, stepName, truncation] = JOB_ID.exec(idCell ?? '') ?? [];
  if ((idCell !== undefined && !id) || (stateCell !== undefined && !state)) return undefined;
  const name = cells.get('jobname');
  // A long id fills its column, so the rows of the steps repeat the truncated id of the job.
  const hasHiddenStep =
    (idCell === undefined || truncation) && stepName === undefined && previous?.jobId === id;
  const visibleStep = stepName ?? (hasHiddenStep ? '' : undefined);
  const isTruncatedStep = previous && stepName !== undefined && previous.jobId.startsWith(id);
  return {
    index,
    jobId: isTruncatedStep ? previous.jobId : id,
    rawJobId:
      /^\d+/.exec(cells.get('jobidraw') ?? '')?.[0] ?? (component && `${Number(id) + Number(component)}`),
    step:
      visibleStep === undefined
        ? undefined
        : (['batch', 'extern'].find((step) => (visibleStep ? step.startsWith(visibleStep) : step === name)) ??
          visibleStep),
    state,
    hasCanceller: /^CANCELLED[ +]/.test(stateCell ?? ''),
    exitCode: EXIT_CODE.exec(cells.get('exitcode') ?? '')?.[0],
    cells,
  };
}

function parseRowWithoutHeader(text: string, index: number): AccountingRow | undefined {
  const row = ROW_WITHOUT_HEADER.test(text) ? parseRow(readCellsByForm(text), index) : undefined;
  // sacct gives a job that has not ended the exit code 0:0.
  return row?.exitCode && (row.exitCode === '0:0' || !ACTIVE_STATES.includes(row.state)) ? row : undefined;
}

/** `texts` are the non-empty lines of one file. They may have gaps within a table. */
export function parseAccountingTables(texts: string[]): AccountingTable[] {
  const tables: AccountingTable[] = [];
  let open: { table: AccountingTable; readCells: CellReader } | undefined;
  let isQueueListing = false;
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] ?? '';
    isQueueListing = (isQueueListing && /^\s*\d/.test(text)) || QUEUE_HEADER.test(text);
    const row = open && parseRow(open.readCells(text), index, open.table.rows.at(-1));
    if (row) {
      open?.table.rows.push(row);
      continue;
    }
    const nextText = texts[index + 1] ?? '';
    const ruler = RULER.test(nextText) ? nextText : undefined;
    const readCells = createCellReader(text, ruler);
    const firstRow = !readCells && !isQueueListing && parseRowWithoutHeader(text, index);
    if (readCells)
      open = { readCells, table: { headerIndexes: ruler ? [index, ++index] : [index], rows: [] } };
    else
      open = firstRow
        ? { readCells: readCellsByForm, table: { headerIndexes: [], rows: [firstRow] } }
        : undefined;
    if (open) tables.push(open.table);
  }
  return tables.filter(({ rows }) => rows.length > 0);
}

const JOB_FACT_COLUMNS: [column: string, Fact][] = [
  ['elapsed', 'elapsed'],
  ['totalcpu', 'cpuTime'],
  ['timelimit', 'timeLimit'],
  ['reqmem', 'memLimit'],
];
const UNITS = 'KMGTP';

const parseSize = (size: string): number => parseFloat(size) * 1024 ** (UNITS.indexOf(size.slice(-1)) + 1);

/** `rows` are those of one job. */
export function getAccountingFacts(rows: AccountingRow[]): Facts {
  const getNumericCell = (row: AccountingRow | undefined, column: string): string | undefined =>
    /^\d[\d:.-]*[KMGTP]?(?=n?$)/.exec(row?.cells.get(column) ?? '')?.[0];
  const jobRow = rows.findLast(({ step }) => step === undefined);
  const peaks = rows.flatMap((row) => getNumericCell(row, 'maxrss') ?? []);
  const entries = [
    ...JOB_FACT_COLUMNS.map(([column, fact]) => [fact, getNumericCell(jobRow, column)] as const),
    ['memUsed', peaks.sort((a, b) => parseSize(b) - parseSize(a))[0]] as const,
    ['jobId', rows[0]?.jobId] as const,
  ];
  return Object.fromEntries(entries.filter(([, value]) => value));
}
