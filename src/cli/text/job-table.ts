/** Several jobs as a table, with failures first. It is not redacted. */
import type { JobResult } from '../../batch/job-result.ts';
import { findSuspects, formatExcludeOption } from '../../batch/suspects.ts';
import type { Outcome } from '../../model/vocabulary.ts';
import { createJobRow, type JobRow } from '../../report/batch-table.ts';
import { OUTCOME_LABELS } from '../../report/outcomes.ts';
import { formatCountWithNoun, toSingleLine, truncateText } from '../../report/text.ts';
import { joinSections, OUTCOME_COLORS, wrapText, type TextContext } from './terminal.ts';

const OUTCOME_ORDER: Outcome[] = ['failed', 'incomplete', 'undetermined', 'succeeded'];
const MIN_VISIBLE_ROWS = 10;
/** The header, the summary and the shell's prompt. */
const RESERVED_ROWS = 10;
const GAP = '  ';

function formatRows(
  rows: JobRow[],
  { terminal: { size, applyStyle }, toDisplayPath }: TextContext,
): string[] {
  const columns = size?.columns ?? Infinity;
  const maxNameLength = Math.floor(columns / 3);
  const formatName = ({ result }: JobRow): string => {
    const name = toSingleLine(result.name === result.id ? result.name : toDisplayPath(result.name));
    return name.length > maxNameLength ? `…${name.slice(1 - maxNameLength)}` : name;
  };
  const cells = rows.map((row) => ({
    name: formatName(row),
    status: row.outcome === 'failed' ? `Failed, ${row.confidence}` : OUTCOME_LABELS[row.outcome].label,
    title: toSingleLine(row.title),
    color: OUTCOME_COLORS[row.outcome],
  }));
  const measureColumn = (key: 'name' | 'status', min: number): number =>
    cells.reduce((max, cell) => Math.max(max, cell[key].length), min);
  const [nameWidth, statusWidth] = [
    measureColumn('name', 'JOB'.length),
    measureColumn('status', 'OUTCOME'.length),
  ];
  const titleWidth = columns - nameWidth - statusWidth - 2 * GAP.length;
  return [
    applyStyle('bold', ['JOB'.padEnd(nameWidth), 'OUTCOME'.padEnd(statusWidth), 'VERDICT'].join(GAP)),
    ...cells.map(({ name, status, title, color }) =>
      [
        name.padEnd(nameWidth),
        applyStyle(color, status.padEnd(statusWidth)),
        truncateText(title, titleWidth),
      ].join(GAP),
    ),
  ];
}

export function formatJobTable(results: JobResult[], context: TextContext): string {
  const { size, width } = context.terminal;
  const resultsByOutcome = Map.groupBy(results, ({ diagnosis }) => diagnosis.verdict.outcome);
  const maxRows = size ? Math.max(MIN_VISIBLE_ROWS, size.rows - RESERVED_ROWS) : Infinity;
  const rows = OUTCOME_ORDER.flatMap((outcome) => resultsByOutcome.get(outcome) ?? [])
    .slice(0, maxRows)
    .map((result) => createJobRow(result, context.registry));
  const counts = OUTCOME_ORDER.flatMap((outcome) => {
    const count = resultsByOutcome.get(outcome)?.length;
    return count ? `${count} ${OUTCOME_LABELS[outcome].label.toLowerCase()}` : [];
  });
  const hiddenCount = results.length - rows.length;
  const suspects = findSuspects(results, ({ diagnosis }) => diagnosis.verdict);
  const suspectList = suspects.map(
    ({ host, jobs }) => `${host} (${formatCountWithNoun(jobs.length, 'job')})`,
  );
  const notes = [
    `${formatCountWithNoun(results.length, 'job')}: ${counts.join(', ')}.`,
    hiddenCount > 0 ? `${hiddenCount} more are listed if the output is piped, as to less.` : '',
    suspects.length > 0
      ? `Suspect hosts: ${suspectList.join(', ')}. To avoid them: ${formatExcludeOption(suspects)}`
      : '',
    'For evidence and steps, run firstfault on one job.',
  ];
  return joinSections([formatRows(rows, context), notes.flatMap((note) => wrapText(note, width))]);
}
