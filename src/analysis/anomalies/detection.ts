/** What the detectors of this directory return, and their shared tests. */
import type { AnomalyKind } from '../../model/series.ts';
import type { Values } from '../../model/vocabulary.ts';
import type { Line } from '../../parse/line.ts';
import type { PositionRange } from '../../scan/read-samples.ts';
import type { AnalysisContext } from '../context.ts';
import type { JobSeries } from '../series/job-series.ts';
import type { Stream } from '../series/messages.ts';
import type { Metric } from '../series/tracks.ts';

export type Process = Omit<Stream, 'file'>;

export interface Detection {
  kind: AnomalyKind;
  rule: string;
  values: Values;
  /** Where it begins. */
  line: Line;
  step?: number;
  /** Further evidence. */
  otherLines?: Line[];
  /** Those that differ from their peers, the most suspect first. */
  processes: Process[];
  /** The series that shows it. */
  source?: { metric: Metric; stream: Stream };
  /** Text that was not sampled and may hold an earlier onset. */
  unreadRange?: PositionRange;
}

export const MIN_PEERS = 3;
const MAX_MINORITY_FRACTION = 0.25;
const STDIO_BLOCK_BYTES = 4096;

export const COMPLETION_MESSAGE = /(?<!\b(?:to|not) )\b(?:done|finished|complete[ds]?|converged|exiting)\b/i;

export const endsAtBlockBoundary = ({ scanResult }: AnalysisContext, file: number): boolean =>
  (scanResult.files[file]?.bytes ?? 0) % STDIO_BLOCK_BYTES === 0;

export const isLabelled = ({ rank, host }: Process): boolean => rank !== undefined || host !== undefined;

/** Whether `processes` are few among `count`, or share a host and are at most half. */
export function isMinority({ getHost }: JobSeries, processes: Process[], count: number): boolean {
  if (processes.length === 0 || count < MIN_PEERS) return false;
  if (processes.length <= Math.max(1, count * MAX_MINORITY_FRACTION)) return true;
  const hosts = new Set(processes.map(getHost));
  return hosts.size === 1 && !hosts.has(undefined) && processes.length <= count / 2;
}

export function findUnreadRange(
  { text }: JobSeries,
  from: Line | undefined,
  to: Line,
): PositionRange | undefined {
  return from && text.findRun(from.position) !== text.findRun(to.position)
    ? [from.position, to.position + to.text.length]
    : undefined;
}

export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return 'NaN';
  const magnitude = Math.abs(value);
  return magnitude >= 1e6 || (magnitude < 1e-3 && value !== 0)
    ? value.toExponential(1)
    : `${Number(value.toPrecision(3))}`;
}
