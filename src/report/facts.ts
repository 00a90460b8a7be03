/** Formats a job's facts as table rows. Values come from a log or a link and may be malformed. */
import { formatDuration, parseDuration } from '../parse/durations.ts';
import { decodeExitStatus, SLURM_OOM_SIGNAL } from '../parse/exit-status.ts';
import { FILTERS } from './filters.ts';
import { getSignalName } from '../parse/signals.ts';
import type { Facts } from '../model/vocabulary.ts';
import { formatCountWithNoun } from './text.ts';

const PRODUCT_NAMES = new Map([
  ['open-mpi', 'Open MPI'],
  ['mpich', 'MPICH'],
  ['intel-mpi', 'Intel MPI'],
  ['mvapich', 'MVAPICH'],
  ['cray-mpich', 'Cray MPICH'],
  ['ms-mpi', 'Microsoft MPI'],
  ['slurm', 'Slurm'],
  ['pbs', 'PBS or Torque'],
  ['lsf', 'LSF'],
  ['sge', 'Grid Engine'],
  ['flux', 'Flux'],
  ['hydra', 'Hydra'],
  ['orte', 'mpirun (ORTE)'],
  ['prrte', 'mpirun (PRRTE)'],
  ['pals', 'PALS'],
  ['osc-mpiexec', 'OSC mpiexec'],
]);

const STATUS_DESCRIPTIONS = new Map([
  [0, 'success'],
  [126, 'not executable'],
  [127, 'command or library not found'],
]);

type OptionalText = string | undefined;

const joinNonEmpty = (separator: string, ...parts: OptionalText[]): string =>
  parts.filter(Boolean).join(separator);
const getProductName = (id: OptionalText): OptionalText => id && (PRODUCT_NAMES.get(id) ?? id);
const formatQuantity = (count: OptionalText, noun: string): OptionalText =>
  /^\d+$/.test(count ?? '') ? formatCountWithNoun(Number(count), noun) : undefined;

function normalizeDuration(text: OptionalText): OptionalText {
  const seconds = parseDuration(text ?? '');
  return seconds === undefined ? text : formatDuration(seconds);
}

/** PBS and sacct print even terabytes in KiB. */
function formatMemory(text: OptionalText): OptionalText {
  const [, kibibytes] = /^(\d{1,12})kb?$/i.exec(text ?? '') ?? [];
  return kibibytes ? FILTERS.get('size')?.(String(Number(kibibytes) * 1024)) : text;
}

function formatUsage(used: OptionalText, limit: OptionalText): OptionalText {
  return used && limit ? `${used} (limit ${limit})` : (used ?? (limit && `limit ${limit}`));
}

/** Appends the signal name or conventional meaning to an unsigned exit status. Other text is returned unchanged. */
export function formatExitStatus(text: string): string {
  if (!/^\d/.test(text)) return text;
  const { status, signal } = decodeExitStatus(text);
  const description =
    signal === SLURM_OOM_SIGNAL
      ? 'out of memory'
      : signal
        ? getSignalName(signal)
        : STATUS_DESCRIPTIONS.get(status);
  return description ? `${text} (${description})` : text;
}

function formatCoreHours({ cpus, worldSize, elapsed }: Facts): OptionalText {
  const hours = (Number(cpus ?? worldSize) * (parseDuration(elapsed ?? '') ?? NaN)) / 3600;
  if (!(hours >= 1)) return undefined;
  // A rank has at least one core.
  return `${cpus ? '' : 'at least '}${Math.round(hours).toLocaleString('en')}`;
}

export function describeFacts(facts: Facts, failed: boolean): [name: string, value: string][] {
  const size = [
    formatQuantity(facts.worldSize, 'rank'),
    formatQuantity(facts.nodes, 'node'),
    formatQuantity(facts.cpus, 'CPU'),
  ];
  const rows: [string, OptionalText][] = [
    ['Job id', facts.jobId],
    ['Program', facts.program],
    ['MPI', joinNonEmpty(' ', getProductName(facts.mpi), facts.mpiVersion)],
    ['Launcher', getProductName(facts.launcher)],
    ['Scheduler', getProductName(facts.scheduler)],
    ['Partition', facts.partition],
    ['Size', joinNonEmpty(', ', ...size)],
    ['Ranks a node', facts.ranksPerNode],
    ['Started', facts.started],
    ['Ended', facts.ended],
    ['Run time', formatUsage(normalizeDuration(facts.elapsed), normalizeDuration(facts.timeLimit))],
    ['CPU time', normalizeDuration(facts.cpuTime)],
    ['Memory', formatUsage(formatMemory(facts.memUsed), formatMemory(facts.memLimit))],
    ['Exit status', facts.exitStatus && formatExitStatus(facts.exitStatus)],
    [failed ? 'Core-hours lost' : 'Core-hours', formatCoreHours(facts)],
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}
