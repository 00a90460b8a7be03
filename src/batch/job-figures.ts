/** The figures by which jobs are triaged. Each is absent where the log does not show it. */
import { parseDuration } from '../parse/durations.ts';
import { parseTime } from '../parse/times.ts';
import type { JobResult } from './job-result.ts';

export interface JobFigures {
  /** When the job ended, or its last known time, in milliseconds since 1970. */
  time?: number;
  isFileTime: boolean;
  elapsedSeconds?: number;
  /** The elapsed time is the span of the log's dates or the limit that was reached, so the job ran at least this long. */
  isLowerBound: boolean;
  nodeCount?: number;
  /** The allocated CPUs, else the number of ranks. */
  coreCount?: number;
  /** Only for a job that failed or stopped early. */
  lostCoreHours?: number;
}

const toPositive = (value: string | number | undefined): number | undefined =>
  Number(value) > 0 ? Number(value) : undefined;

export function getJobFigures({ diagnosis: { facts, verdict }, times }: JobResult): JobFigures {
  const [started, ended] = [facts.started, facts.ended].map((stamp) => parseTime(stamp ?? ''));
  const reportedSeconds =
    parseDuration(facts.elapsed ?? '') ?? toPositive((Number(ended) - Number(started)) / 1000);
  const limitSeconds = verdict.cause === 'limit.time' ? parseDuration(facts.timeLimit ?? '') : undefined;
  const minSeconds = limitSeconds ?? (times && toPositive((times.last - times.first) / 1000));
  const elapsedSeconds = reportedSeconds ?? minSeconds;
  const nodeCount = toPositive(facts.nodes);
  const coreCount =
    toPositive(facts.cpus) ??
    toPositive(facts.worldSize) ??
    toPositive(Number(nodeCount) * Number(facts.ranksPerNode));
  const isLost = verdict.outcome === 'failed' || verdict.outcome === 'incomplete';
  const loggedTime = ended ?? (times?.isFileTime ? undefined : times?.last) ?? started;
  return {
    time: loggedTime ?? times?.last,
    isFileTime: loggedTime === undefined && times !== undefined,
    elapsedSeconds,
    isLowerBound: reportedSeconds === undefined && minSeconds !== undefined,
    nodeCount,
    coreCount,
    lostCoreHours:
      isLost && coreCount && elapsedSeconds !== undefined ? (coreCount * elapsedSeconds) / 3600 : undefined,
  };
}
