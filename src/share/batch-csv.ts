/** CSV export of a batch: one redacted row per job. */
import type { JobResult } from '../batch/job-result.ts';
import { parseSegmentName } from '../input/names.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import { formatRanges, toRanges } from '../parse/number-ranges.ts';
import { createJobRow, formatDate, type JobRow } from '../report/batch-table.ts';
import { toSingleLine } from '../report/text.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import { redactData } from './redact/redact.ts';

/** Brackets keep a spreadsheet from reading `4-5` as a date, or `1,234` as one number. */
const formatRanks = (ranks: number[]): string =>
  ranks.length > 1 ? `[${formatRanges(toRanges(ranks))}]` : ranks.join();

/** New columns go last, so that existing ones keep their positions. */
const COLUMNS: Record<string, (row: JobRow, diagnosis: Diagnosis) => string | number | undefined> = {
  job: ({ result }) => result.name,
  job_id: ({ result }, { facts }) => result.id ?? facts.jobId,
  cause: ({ cause }) => cause,
  confidence: ({ confidence }) => confidence,
  verdict: ({ title }) => title,
  hosts: ({ hosts }) => hosts,
  ranks: (_, { verdict }) => formatRanks(verdict.ranks),
  rule: (_, { verdict }) => verdict.rule,
  evidence_file: (_, { verdict }) => parseSegmentName(verdict.evidence[0]?.file ?? '').fileName,
  evidence_line: (
    _,
    {
      verdict: {
        evidence: [first],
      },
    },
  ) => first && first.line + parseSegmentName(first.file).firstLine - 1,
  evidence: (_, { verdict }) => verdict.evidence[0]?.text,
  lines: (_, { totals }) => totals.lines,
  read: (_, { partial }) => (partial.length > 0 ? 'partly' : 'fully'),
  outcome: ({ outcome }) => outcome,
  date: ({ time }) => (time === undefined ? undefined : formatDate(time)),
  date_source: ({ time, isFileTime }) => (time === undefined ? undefined : isFileTime ? 'file' : 'log'),
  elapsed_seconds: ({ elapsedSeconds }) => elapsedSeconds,
  elapsed_bound: ({ elapsedSeconds, isLowerBound }) =>
    elapsedSeconds === undefined ? undefined : isLowerBound ? 'at least' : 'exact',
  nodes: ({ nodeCount }) => nodeCount,
  cores: ({ coreCount }) => coreCount,
  core_hours_lost: ({ lostCoreHours }) => lostCoreHours?.toFixed(2),
};

/** Matches after semicolons too: in locales with that list separator, spreadsheets split there even inside quotes. */
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

export const formatCsvCell = (value: string | number = ''): string =>
  `"${toSingleLine(String(value)).replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;

/** Redacts all rows together, so placeholders are consistent across rows. The BOM makes Excel decode UTF-8. */
export function toCsv(results: JobResult[], registry: RuleRegistry, { redact = true } = {}): string {
  const exportedResults = results.map(({ diagnosis, name, ...fields }) => {
    const { verdict } = diagnosis;
    const evidence = verdict.evidence.slice(0, 1).map(({ file, line, text }) => ({ file, line, text }));
    const reducedFields = {
      verdict: { ...verdict, evidence, remarks: [] },
      alternatives: [],
      chain: [],
      files: [],
    };
    // A job is named after its directory or after one of its files.
    const isDirectory = diagnosis.files.some((file) => file.name.startsWith(`${name}/`));
    return {
      ...(isDirectory ? { directory: name } : { name }),
      ...fields,
      diagnosis: { ...diagnosis, ...reducedFields },
    };
  });
  const jobs = redact ? redactData(exportedResults, { context: results }).data : exportedResults;
  const rows = jobs.map((job) => {
    const result = { ...job, name: 'name' in job ? job.name : job.directory };
    const row = createJobRow(result, registry);
    return Object.values(COLUMNS).map((getCell) => getCell(row, result.diagnosis));
  });
  return `\ufeff${[Object.keys(COLUMNS), ...rows].map((cells) => `${cells.map((cell) => formatCsvCell(cell)).join(',')}\r\n`).join('')}`;
}
