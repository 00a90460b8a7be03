/** Words what each input file was used for. */
import type { FileSummary } from '../model/diagnosis.ts';
import { JOIN_RESULTS, type JoinResult, type TextKind } from '../model/vocabulary.ts';

const USAGE_BY_KIND: Record<TextKind, string> = {
  output: 'Job output.',
  script: 'Job script: used only for what the job requested.',
  source: 'Source code: not used.',
  prose: 'Notes or documentation: not used.',
  trace: 'Shell trace: used only for the job’s settings.',
  environment: 'Environment variables: used only for the job’s settings.',
  accounting: 'Accounting records.',
  'kernel-log': 'Kernel log.',
  data: 'Data or configuration: not used.',
};

const USAGE_BY_JOIN: Record<JoinResult, string> = {
  joined: 'used',
  unchecked: 'used only as a hint, without a match in the output',
  'other-job': 'not used: another job id',
  'other-time': 'not used: another date',
  'other-host': 'not used: a host that the output does not name',
  'other-process': 'not used: a process that the output does not name',
};

export function describeFileUsage({ kind = 'output', joins }: FileSummary): string {
  if (kind === 'kernel-log' && !joins) return 'Kernel log: it holds no known fault.';
  const records = JOIN_RESULTS.flatMap((result) => {
    const count = joins?.[result];
    return count
      ? `${count.toLocaleString('en')} ${count === 1 ? 'record' : 'records'} ${USAGE_BY_JOIN[result]}.`
      : [];
  });
  return [USAGE_BY_KIND[kind], ...records].join(' ');
}
