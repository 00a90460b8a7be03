/** Joins the files that the user gave with what the analysis made of them. */
import { deduplicateNames, listAncestors, parseSegmentName } from '../../input/names.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import { describeFileUsage } from '../../report/file-usage.ts';
import { getGroup, type JobInput } from '../../sessions/job-inputs.ts';

export interface InputRow {
  name: string;
  usage: string;
  /** Absent if the file was not read. */
  lineCount?: number;
  isPlainOutput?: boolean;
  /** Absent for a member of an archive, and for a file that is not attached. */
  input?: JobInput;
}

export function listInputRows({ files, skipped, partial }: Diagnosis, inputs: JobInput[]): InputRow[] {
  const namedInputs = deduplicateNames(inputs.map((input) => ({ name: input.name, input })));
  const inputsByName = new Map(namedInputs.map(({ name, input }) => [name, input]));
  const fileRows = [
    ...files.map((file) => ({
      name: file.name,
      usage: describeFileUsage(file),
      lineCount: file.lines,
      isPlainOutput: !file.kind && !file.joins,
    })),
    ...skipped.map(({ name, reason }) => ({ name, usage: `Skipped. ${reason}` })),
  ].map((row): InputRow => ({ ...row, input: inputsByName.get(parseSegmentName(row.name).fileName) }));

  const listedInputs = new Set(fileRows.map(({ input }) => input));
  const archives = new Set(fileRows.flatMap(({ name }) => listAncestors(name)));
  const readErrors = new Map(partial.map(({ file, reason }) => [file, reason]));
  const otherRows = namedInputs
    .filter(({ input }) => !listedInputs.has(input))
    .map(({ name, input }) => ({
      name,
      input,
      usage:
        readErrors.get(name) ?? (archives.has(name) ? 'Archive: its files are listed here.' : 'Not used.'),
    }));

  // Thousands of per-rank files must not push an addition, an unused record or a few skipped files off the first page.
  const getPriority = ({ input, isPlainOutput, lineCount }: InputRow): number =>
    2 * getGroup(input ?? {}) +
    Number(lineCount === undefined ? skipped.length < files.length : !isPlainOutput);
  return [...otherRows, ...fileRows].sort((a, b) => getPriority(b) - getPriority(a));
}
