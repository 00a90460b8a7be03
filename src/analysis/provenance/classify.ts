/** Decides what each file and each line of a job is: its output, or text that only stands beside it. */
import { MAX_FILE_BYTES } from '../../input/source.ts';
import { groupBy } from '../../model/collections.ts';
import type { TextKind } from '../../model/vocabulary.ts';
import { findJobRecords, type JobRecord } from '../../parse/job-records.ts';
import type { Line } from '../../parse/line.ts';
import { classifyFile } from '../../parse/text-kinds/file-kind.ts';
import { findKernelLines } from '../../parse/text-kinds/kernel-log.ts';
import { classifyRegions } from '../../parse/text-kinds/regions.ts';
import { getFileIndex } from '../../scan/plan.ts';
import type { AnalysisInput } from '../context.ts';
import type { TextKinds } from './result.ts';

/** A line of a file, as the messages into which it was split. */
type FileLine = Line[];

export interface LocatedRecord extends JobRecord {
  lines: Line[];
  /** What the record's line indexes refer to. */
  fileLines: FileLine[];
}

const MAX_HEAD_BYTES = 1 << 15;
const decoder = new TextDecoder();

function classifyFiles({ scanResult, files }: AnalysisInput): TextKind[] {
  const kinds = scanResult.files.map((): TextKind => 'output');
  for (const { position, bytes } of scanResult.windows) {
    const file = getFileIndex(position);
    if (position % MAX_FILE_BYTES > 0 || files[file]?.rank !== undefined) continue;
    const head = bytes.subarray(0, MAX_HEAD_BYTES);
    const isComplete = head.length === scanResult.files[file]?.bytes;
    kinds[file] = classifyFile(files[file]?.name ?? '', decoder.decode(head), isComplete);
  }
  // Without any other output, a document is a report that quotes the log.
  return kinds.includes('output')
    ? kinds
    : kinds.map((kind) => (kind === 'prose' || kind === 'data' ? 'output' : kind));
}

/** A library's prefix marks a message, so it is kept. A label or a time stamp may precede any text. */
function getUnlabelledText(parts: FileLine): string {
  const [first] = parts;
  if (!first || first.flat) return '';
  const { kind, length } = first.identity;
  return getText(parts).slice(kind === 'none' || kind === 'rank' ? length : 0);
}

/** With the wrapper, which may hold a host and a time stamp. */
export const getFullText = ({ wrapper, text }: Line): string => (wrapper ? `${wrapper} ${text}` : text);

const getText = (parts: FileLine): string => parts.map(({ text }) => text).join(' ');

function classifyOutput(fileLines: FileLine[], setKind: (parts: FileLine, kind: TextKind) => void): void {
  for (const window of groupBy(fileLines, ([first]) => first?.windowIndex).values()) {
    const kernelIndexes = findKernelLines(
      window.map((parts) => (parts.length > 1 && parts[0]?.flat ? '' : parts.map(getFullText).join(' '))),
    );
    classifyRegions(window.map(getUnlabelledText)).forEach((kind, index) => {
      const parts = window[index] ?? [];
      setKind(parts, kernelIndexes.has(index) ? 'kernel-log' : parts[0]?.flat ? 'output' : kind);
    });
  }
}

export function classifyText(input: AnalysisInput, lines: Line[]): TextKinds & { records: LocatedRecord[] } {
  const fileKinds = classifyFiles(input);
  const lineKinds = lines.map(({ file }) => fileKinds[file] ?? 'output');
  const setKind = (parts: FileLine, kind: TextKind): void => {
    for (const { index } of parts) lineKinds[index] = kind;
  };
  const records: LocatedRecord[] = [];
  for (const [file, messages] of groupBy(lines, (line) => line.file)) {
    const isOutput = fileKinds[file] === 'output';
    if (!isOutput && fileKinds[file] !== 'accounting') continue;
    // A quoted message, as in `grep "srun: error"`, splits a line into parts.
    const fileLines = [...groupBy(messages, ({ line }) => line).values()];
    if (isOutput) classifyOutput(fileLines, setKind);
    // A table's first column may look like a prefix.
    const found = findJobRecords(fileLines.map(isOutput ? getUnlabelledText : getText));
    for (const index of found.lineIndexes) setKind(fileLines[index] ?? [], 'accounting');
    for (const record of found.records)
      records.push({
        ...record,
        fileLines,
        lines: record.lineIndexes.flatMap((index) => fileLines[index] ?? []),
      });
  }
  return { fileKinds, lineKinds, records };
}
