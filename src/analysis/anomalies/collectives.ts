/** Compares the counters of collective operations that c10d's watchdog and NCCL's RAS report for each rank. */
import { groupBy } from '../../model/collections.ts';
import type { Line } from '../../parse/line.ts';
import type { JobSeries } from '../series/job-series.ts';
import { findMax } from '../series/statistics.ts';
import { isMinority, type Detection } from './detection.ts';

const C10D_COUNTERS = /last enqueued (?:NCCL )?work: (-?\d+), last completed (?:NCCL )?work: (-?\d+)/i;
const C10D_PREFIX = /\[(?:PG (?:ID )?(\d+)(?: PG GUID (\w+))?[^\]]{0,80}?)?Rank (\d+)\]/;
const RAS_SINGLE_RANK = /^Rank (\d+) has launched up to operation (\d+)(?:.* on node ([\w.-]+))?/;
const RAS_RANK_GROUP = /^(\d+) ranks have launched up to operation (\d+)/;

interface CounterReport {
  line: Line;
  group: string;
  rank: number;
  host?: string;
  enqueued: number;
  completed: number;
  rankCount: number;
}

function parseReport(line: Line): CounterReport | undefined {
  const counters = C10D_COUNTERS.exec(line.body);
  if (counters) {
    const [, id = '0', guid = id, groupRank] = C10D_PREFIX.exec(line.body) ?? [];
    // The rank in the message counts within its process group, which is the world only for group 0.
    const rank = Number(
      /\[rank(\d+)\]:/.exec(line.text)?.[1] ?? (id === '0' ? groupRank : undefined) ?? line.identity.rank,
    );
    return {
      line,
      group: guid,
      rank,
      enqueued: Number(counters[1]),
      completed: Number(counters[2]),
      rankCount: 1,
    };
  }
  const single = RAS_SINGLE_RANK.exec(line.body);
  const [, number, operation, host] = single ?? RAS_RANK_GROUP.exec(line.body) ?? [];
  if (!operation) return undefined;
  const [rank, rankCount] = single ? [Number(number), 1] : [-Number(operation), Number(number)];
  return { line, group: 'ras', rank, host, enqueued: Number(operation), completed: 0, rankCount };
}

const countRanks = (reports: CounterReport[]): number =>
  reports.reduce((sum, { rankCount }) => sum + rankCount, 0);

export function detectCollectiveLag(series: JobSeries): Detection | undefined {
  const reports = series.text.lines
    .filter(({ body }) => body.includes(' work: ') || body.includes(' launched up '))
    .flatMap((line) => parseReport(line) ?? [])
    .filter(({ rank }) => !Number.isNaN(rank));
  for (const groupReports of groupBy(reports, ({ group }) => group).values()) {
    const latest = [...new Map(groupReports.map((report) => [report.rank, report])).values()];
    const states = groupBy(latest, ({ enqueued, completed }) => `${enqueued} ${completed}`);
    const usual = findMax(
      states.values(),
      (state) => countRanks(state) + (state[0]?.enqueued ?? 0) / 2 ** 40,
    )?.[0];
    // A rank that is ahead waits for the others, so it is a victim.
    const behind = latest
      .filter(
        ({ enqueued, completed }) =>
          usual &&
          (enqueued < usual.enqueued || (enqueued === usual.enqueued && completed < usual.completed)),
      )
      .sort((a, b) => a.enqueued - b.enqueued);
    const [first] = behind;
    const processes = behind.map(({ rank, host }) => ({ rank, host }));
    if (
      !usual ||
      !first ||
      behind.some(({ rank }) => rank < 0) ||
      !isMinority(series, processes, countRanks(latest))
    )
      continue;
    return {
      kind: 'stall',
      rule: 'anomaly.collective-lag',
      line: first.line,
      otherLines: [usual.line],
      processes,
      values: { enqueued: `${first.enqueued}`, peerEnqueued: `${usual.enqueued}` },
    };
  }
  return undefined;
}
