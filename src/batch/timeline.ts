/** Counts outcomes in equal intervals of time. */
import type { Outcome } from '../model/vocabulary.ts';

export interface TimeBin {
  start: number;
  counts: Record<Outcome, number>;
}

const MAX_BIN_COUNT = 40;
const BIN_MINUTES = [1, 5, 15, 60, 180, 360, 1440, 2 * 1440, 7 * 1440, 30 * 1440, 91 * 1440, 365 * 1440];

/** Returns no bins unless at least two times differ. */
export function binOutcomes(jobs: { time: number; outcome: Outcome }[]): { bins: TimeBin[]; binMs: number } {
  const first = jobs.reduce((min, { time }) => Math.min(min, time), Infinity);
  const last = jobs.reduce((max, { time }) => Math.max(max, time), -Infinity);
  if (!(last > first)) return { bins: [], binMs: 0 };
  const minBinMs = (last - first) / (MAX_BIN_COUNT - 1);
  const binMs = BIN_MINUTES.map((minutes) => minutes * 60_000).find((size) => size >= minBinMs) ?? minBinMs;
  const firstIndex = Math.floor(first / binMs);
  const bins = Array.from({ length: Math.floor(last / binMs) - firstIndex + 1 }, (_, index) => ({
    start: (firstIndex + index) * binMs,
    counts: { failed: 0, incomplete: 0, undetermined: 0, succeeded: 0 },
  }));
  for (const { time, outcome } of jobs) {
    const bin = bins[Math.floor(time / binMs) - firstIndex];
    if (bin) bin.counts[outcome]++;
  }
  return { bins, binMs };
}
