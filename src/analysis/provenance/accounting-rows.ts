/** Maps the rows that sacct prints for one job to rules. A row's meaning depends on the job's other rows. */
import { SIGKILL } from '../../parse/signals.ts';
import type { Values } from '../../model/vocabulary.ts';
import { getAccountingFacts, type AccountingRow, type JobState } from '../../parse/accounting.ts';
import { decodeExitStatus, SLURM_OOM_SIGNAL } from '../../parse/exit-status.ts';

export interface RowMeaning {
  row: AccountingRow;
  ruleId: string;
  values: Values;
}

const RULE_BY_STATE: Partial<Record<JobState, string>> = {
  OUT_OF_MEMORY: 'slurm.state-out-of-memory',
  TIMEOUT: 'slurm.state-timeout',
  DEADLINE: 'slurm.state-timeout',
  NODE_FAIL: 'slurm.state-node-fail',
  BOOT_FAIL: 'slurm.state-node-fail',
  PREEMPTED: 'slurm.state-cancelled',
};
/** SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGXCPU and SIGXFSZ. Slurm itself sends none of them. */
const FAULT_SIGNALS = [4, 6, 7, 8, 11, 24, 25];

const isJobRow = ({ step }: AccountingRow): boolean => step === undefined;
const isLaunchedStep = ({ step }: AccountingRow): boolean =>
  step !== undefined && step !== 'batch' && step !== 'extern';

function interpretRow(
  row: AccountingRow,
  isEndedBySlurm: boolean,
  hasLoggedFault: boolean,
): Omit<RowMeaning, 'row'> | undefined {
  const { state, step, exitCode = '' } = row;
  const { status, signal = 0 } = decodeExitStatus(exitCode);
  const stateRule = signal === SLURM_OOM_SIGNAL ? RULE_BY_STATE.OUT_OF_MEMORY : state && RULE_BY_STATE[state];
  if (stateRule) return { ruleId: stateRule, values: {} };
  // The extern step only holds the allocation open, and completes whatever happens to the job.
  if (step === 'extern') return undefined;
  // Where the output reports the fault, it also names the process, so the row only confirms a failure.
  if (FAULT_SIGNALS.includes(signal) && !hasLoggedFault)
    return { ruleId: 'slurm.step-signal', values: { signal: `${signal}` } };
  if (isJobRow(row)) {
    const values: Values = exitCode ? { exitStatus: `${status || (signal && 128 + signal)}` } : {};
    if (state === 'CANCELLED') return { ruleId: 'slurm.state-cancelled', values: {} };
    if (state === 'FAILED') return { ruleId: 'slurm.state-failed', values };
    return state === 'COMPLETED' ? { ruleId: 'slurm.state-completed', values } : undefined;
  }
  // A step that still runs when the script ends, such as a monitor, is CANCELLED without a requester.
  const isAborted = signal === SIGKILL && row.hasCanceller && !isEndedBySlurm;
  const hasFailed =
    state === 'FAILED' || FAULT_SIGNALS.includes(signal) || isAborted || (!state && status > 0);
  return hasFailed && isLaunchedStep(row)
    ? { ruleId: 'slurm.step-failed', values: exitCode ? { exitCode } : {} }
    : undefined;
}

/** `hasLoggedFault`: the job's output reports a fatal error of its own. */
export function interpretRows(rows: AccountingRow[], hasLoggedFault: boolean): RowMeaning[] {
  const isEndedBySlurm = rows.some(
    (row) => isJobRow(row) && row.state && (row.state === 'CANCELLED' || row.state in RULE_BY_STATE),
  );
  const meanings = rows.flatMap((row) => {
    const meaning = interpretRow(row, isEndedBySlurm, hasLoggedFault);
    return meaning ? [{ row, ...meaning }] : [];
  });
  // COMPLETED is the status of the script's last command.
  const hasFailure = meanings.some(({ ruleId }) => ruleId !== 'slurm.state-completed');
  const figures = rows
    .slice(0, 1)
    .map((row) => ({ row, ruleId: 'slurm.accounting-table', values: getAccountingFacts(rows) }));
  return [...figures, ...meanings.filter(({ ruleId }) => !hasFailure || ruleId !== 'slurm.state-completed')];
}
