/** Finds what a scheduler's query commands print about jobs: sacct, seff, scontrol, qstat, qacct, bjobs and bhist. */
import { groupBy } from '../model/collections.ts';
import { parseAccountingTables, type AccountingRow } from './accounting.ts';

/** All that one command printed about one job. */
export interface JobRecord {
  /** The id as printed, then its aliases. Empty if the record has none. */
  jobIds: string[];
  lineIndexes: number[];
  /** Only in a record from sacct. */
  rows?: AccountingRow[];
  hostList?: string;
  /** The start and end times, as printed. */
  times: string[];
}

interface BlockFormat {
  /** Tested on a line and the next one, joined by LF. */
  start: RegExp;
  /** Every further line of the record. */
  field: RegExp;
  /** Captures a job id and perhaps an array task id. */
  ids: RegExp[];
  hostList?: RegExp;
}

const BLOCK_FORMATS: BlockFormat[] = [
  {
    // seff
    start: /^Job ID: \d+\n(?:Array Job ID|Cluster):/,
    field:
      /^(?:Array Job ID|Cluster|User\/Group|State|Nodes|Cores(?: per node)?|(?:CPU|Memory) (?:Utilized|Efficiency)|Job Wall-clock time):/,
    ids: [/^Array Job ID: (\d+)_(\d+)/m, /^Job ID: (\d+)/],
  },
  {
    // scontrol show job
    start: /^JobId=\d+ (?:\w+=\S+ ){0,4}(?:Job)?Name=/,
    field: /^ +[A-Z][\w/:]*=/,
    ids: [/ArrayJobId=(\d+) ArrayTaskId=(\d+)/, /HetJobId=(\d+)/, /^JobId=(\d+)/],
    hostList: /\sNodeList=([\w[\],.-]+)/,
  },
  {
    // qstat -f wraps long values with a tab.
    start: /^Job Id: \d\S*\n +\w[\w.]* = /,
    field: /^ +\w[\w.]* = |^\t/,
    ids: [/^Job Id: (\d+)(?:\[(\d+)\])?/],
  },
  {
    // qacct -j
    start: /^={40,}\nqname +\S/,
    field: /^[a-z_]+ {2,}\S|^[a-z_]{12} \S/,
    ids: [/^jobnumber +(\d+)(?:\ntaskid +(\d+))?/m],
  },
  {
    // bjobs -l and bhist -l
    start: /^Job <\d+(?:\[\d+\])?>, (?:Job Name|User) </,
    field: /^ |^\w{3} \w{3} +\d+ [\d:]+(?: \d{4})?: |^Summary of time/,
    ids: [/^Job <(\d+)(?:\[(\d+)\])?>/],
  },
];
const BLOCK_START = /^(?:Job ?[I<]|={40})/;
const BLOCK_TIMES = /(?<=\s(?:Start|End)Time=)\d\S+/g;

function findBlocks(texts: string[]): JobRecord[] {
  const records: JobRecord[] = [];
  for (let index = 0; index < texts.length; index++) {
    if (!BLOCK_START.test(texts[index] ?? '')) continue;
    const format = BLOCK_FORMATS.find(({ start }) => start.test(`${texts[index]}\n${texts[index + 1]}`));
    if (!format) continue;
    const lineIndexes = [index];
    while (format.field.test(texts[index + 1] ?? '')) lineIndexes.push(++index);
    const text = lineIndexes.map((each) => texts[each]).join('\n');
    records.push({
      jobIds: format.ids.flatMap((pattern) => pattern.exec(text)?.slice(1).filter(Boolean).join('_') ?? []),
      lineIndexes,
      hostList: format.hostList?.exec(text)?.[1],
      times: text.match(BLOCK_TIMES) ?? [],
    });
  }
  return records;
}

function createTableRecord(rows: AccountingRow[]): JobRecord {
  const jobRows = rows.filter(({ step }) => step === undefined);
  const getCells = (column: string): string[] => jobRows.flatMap(({ cells }) => cells.get(column) || []);
  const hostLists = getCells('nodelist');
  return {
    jobIds: [...new Set(rows.flatMap(({ jobId, rawJobId }) => [jobId, rawJobId ?? '']))].filter(Boolean),
    lineIndexes: rows.map(({ index }) => index),
    rows,
    // A truncated list, or "None assigned", cannot be compared.
    hostList: hostLists.some((list) => /[+ ]/.test(list)) ? undefined : hostLists.join(),
    times: [...getCells('start'), ...getCells('end')],
  };
}

/** `texts` are the non-empty lines of one file. `lineIndexes` lists the lines of all records and table headers. */
export function findJobRecords(texts: string[]): { records: JobRecord[]; lineIndexes: Set<number> } {
  const tables = parseAccountingTables(texts);
  const records = [
    ...tables.flatMap(({ rows }) =>
      Array.from(groupBy(rows, ({ jobId }) => jobId).values(), createTableRecord),
    ),
    ...findBlocks(texts),
  ];
  const lineIndexes = [
    ...records.flatMap((record) => record.lineIndexes),
    ...tables.flatMap(({ headerIndexes }) => headerIndexes),
  ];
  return { records, lineIndexes: new Set(lineIndexes) };
}
