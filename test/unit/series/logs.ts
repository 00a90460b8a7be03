/** Builders of small progress logs. */
import { readFileSync } from 'node:fs';

export const readFixture = (name: string): string =>
  readFileSync(new URL(`../../fixtures/series/${name}.log`, import.meta.url), 'utf8');

/** Steps count from 1. A step for which `formatStep` returns an empty string prints nothing. */
export const formatSteps = (count: number, formatStep: (step: number) => string): string =>
  Array.from({ length: count }, (_, index) => formatStep(index + 1))
    .map((line) => line && `${line}\n`)
    .join('');

export const formatRankSteps = (
  count: number,
  rankCount: number,
  formatStep: (step: number, rank: number) => string,
): string =>
  formatSteps(count, (step) => formatSteps(rankCount, (number) => formatStep(step, number - 1)).trimEnd());

export const formatStamp = (seconds: number): string =>
  new Date(Date.UTC(2026, 2, 2, 8, 0, seconds)).toISOString().slice(0, 19);

export const formatTimeLimit = (seconds: number): string =>
  `slurmstepd: error: *** JOB 4711 ON cn01 CANCELLED AT ${formatStamp(seconds)} DUE TO TIME LIMIT ***\n`;

/** Decays, then doubles at each step from `onset`, and is NaN from 30 steps later. */
export function formatResidual(step: number, onset = Infinity): string {
  if (step >= onset + 30) return 'nan';
  return (
    1e-3 *
    (1 + 1 / step) *
    (1 + 0.02 * Math.sin(step)) *
    2 ** Math.max(0, step - onset + 1)
  ).toExponential(4);
}
