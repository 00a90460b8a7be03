/** Sorts, filters and counts the table's rows. */
import { compareByName } from '../../input/names.ts';
import { groupBy } from '../../model/collections.ts';
import { getHostKey } from '../../parse/host-list.ts';
import { createJobRow, formatDate, type JobRow } from '../../report/batch-table.ts';
import { OUTCOME_LABELS } from '../../report/outcomes.ts';
import type { JobResult } from '../../batch/job-result.ts';
import type { RuleRegistry } from '../../rules/registry.ts';
import { CONFIDENCES, OUTCOMES, type Cause, type Outcome } from '../../model/vocabulary.ts';

/** An empty cell has no key. */
type SortKey = string | number | undefined;

export const COLUMNS = {
  job: { label: 'Job', getKey: ({ result }) => result.name },
  outcome: { label: 'Outcome', getKey: ({ outcome }) => OUTCOMES.indexOf(outcome) },
  cause: {
    label: 'Cause',
    getKey: ({ cause, label, title }) => (cause === 'none' ? undefined : `${label} ${title}`),
  },
  hosts: { label: 'Hosts', getKey: ({ hosts }) => hosts || undefined },
  confidence: { label: 'Confidence', getKey: ({ confidence }) => CONFIDENCES.indexOf(confidence) },
  date: { label: 'Date', getKey: ({ time }) => time },
  elapsed: { label: 'Elapsed', getKey: ({ elapsedSeconds }) => elapsedSeconds },
  size: { label: 'Size', getKey: ({ coreCount, nodeCount }) => coreCount ?? nodeCount },
  lost: { label: 'Core-hours lost', getKey: ({ lostCoreHours }) => lostCoreHours },
} satisfies Record<string, { label: string; getKey: (row: JobRow) => SortKey }>;
export type Column = keyof typeof COLUMNS;

export interface TableFilters {
  query: string;
  outcome?: Outcome;
  cause?: Cause;
  errorSignature?: string;
  /** Restricts the table to the jobs that implicate this host. */
  suspectHost?: string;
}

export interface TableCriteria extends TableFilters {
  column: Column;
  descending: boolean;
}

export const NO_FILTERS: TableFilters = {
  query: '',
  outcome: undefined,
  cause: undefined,
  errorSignature: undefined,
  suspectHost: undefined,
};
export const DEFAULT_CRITERIA: TableCriteria = { column: 'outcome', descending: false, ...NO_FILTERS };

function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    const value = values.get(key) ?? compute(key);
    values.set(key, value);
    return value;
  };
}

/** Returns a memoized `createJobRow`, so that each result is rendered once while the table grows. */
export const createRowRenderer = (registry: RuleRegistry): ((result: JobResult) => JobRow) =>
  memoize((result: JobResult) => createJobRow(result, registry));

const getSearchText = memoize(({ result: { name, id, diagnosis }, ...row }: JobRow): string =>
  [
    [
      name,
      id,
      row.outcome,
      OUTCOME_LABELS[row.outcome].label,
      row.cause,
      row.label,
      row.confidence,
      row.title,
      row.hosts,
    ],
    row.time === undefined ? [] : formatDate(row.time),
    [...diagnosis.files, ...diagnosis.skipped].map((file) => file.name),
    Object.values(diagnosis.facts),
    diagnosis.verdict.hosts.map(getHostKey),
  ]
    .flat()
    .join('\n')
    .toLowerCase(),
);

export const sortByName = (rows: JobRow[]): JobRow[] =>
  rows.toSorted((a, b) => compareByName(a.result, b.result));

/** Equal keys keep the order of `rows`. Empty cells go last in both directions. */
export function sortRows(rows: JobRow[], column: Column, descending: boolean): JobRow[] {
  const compareKeys = (a: SortKey, b: SortKey): number => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === 'number' ? a - Number(b) : compareByName({ name: a }, { name: String(b) });
    return descending ? -order : order;
  };
  return rows
    .map((row) => ({ row, key: COLUMNS[column].getKey(row) }))
    .sort((a, b) => compareKeys(a.key, b.key))
    .map(({ row }) => row);
}

export function filterRows(
  rows: JobRow[],
  { query, outcome, cause, errorSignature }: TableFilters,
): JobRow[] {
  const queryTerms = query.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter(
    (row) =>
      (!outcome || row.outcome === outcome) &&
      (!cause || row.cause === cause) &&
      (!errorSignature || row.errorSignature === errorSignature) &&
      queryTerms.every((term) => getSearchText(row).includes(term)),
  );
}

/** Sorted by descending count. */
export function countByCause(rows: JobRow[]): { cause: Cause; count: number }[] {
  return [...groupBy(rows, ({ cause }) => cause)]
    .map(([cause, { length }]) => ({ cause, count: length }))
    .sort((a, b) => b.count - a.count || a.cause.localeCompare(b.cause));
}

/** The failed jobs by their first error, the most frequent first. */
export const groupByFirstError = (rows: JobRow[]): [JobRow, ...JobRow[]][] =>
  [...groupBy(rows, ({ errorSignature }) => errorSignature)]
    .flatMap(([signature, members]) => (signature ? [members as [JobRow, ...JobRow[]]] : []))
    .sort((a, b) => b.length - a.length);

const SIGNIFICANT_FORMAT = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** The sum over `rows`. It is a lower bound if a failed job's loss is one, or is unknown. */
export function formatLostCoreHours(rows: JobRow[]): string {
  const known = rows.filter(({ lostCoreHours }) => lostCoreHours !== undefined);
  if (known.length === 0) return '';
  const sum = known.reduce((total, { lostCoreHours = 0 }) => total + lostCoreHours, 0);
  const isLowerBound = known.length < rows.length || known.some((row) => row.isLowerBound);
  return `${isLowerBound ? '≥ ' : ''}${SIGNIFICANT_FORMAT.format(sum)}`;
}
