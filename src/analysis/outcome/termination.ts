/** Reads a signal or an exit status, and picks the general rule that says what it means. */
import { decodeExitStatus } from '../../parse/exit-status.ts';
import type { Rule } from '../../rules/rule.ts';
import { parseSignal } from '../../parse/signals.ts';
import type { Values } from '../../model/vocabulary.ts';

const RULE_BY_SIGNAL = new Map([
  [4, 'general.ill'],
  [5, 'general.abort'],
  [6, 'general.abort'],
  [7, 'general.bus'],
  [8, 'general.fpe'],
  [9, 'general.killed'],
  [11, 'general.segv'],
  [24, 'general.cpu-limit'],
  [25, 'general.file-size-limit'],
]);

export interface Termination {
  rule: string;
  values: Values;
}

/** Undefined for a process that ended well. */
export function classifyTermination(kind: Rule['ending'], values: Values): Termination | undefined {
  const decoded = decodeExitStatus(values.status ?? '', kind);
  const { status } = decoded;
  const signal = (values.signal && parseSignal(values.signal)) || decoded.signal;
  if (signal)
    return {
      rule: RULE_BY_SIGNAL.get(signal) ?? 'general.stopped',
      values: { ...values, signal: `${signal}` },
    };
  if (status === 0 || (Number.isNaN(status) && Number(values.signal) === 0)) return undefined;
  if (Number.isNaN(status)) return { rule: 'general.stopped', values };
  const rule = status === 126 || status === 127 ? 'general.not-runnable' : 'general.exit-status';
  return { rule, values: { ...values, status: `${status}` } };
}
