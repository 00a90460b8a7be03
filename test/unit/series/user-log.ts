/** A generated log with its expected result, and the functions that generate one. */
import type { AnomalyKind } from '../../../src/model/series.ts';

export interface UserLog {
  name: string;
  input: string | Record<string, string>;
  /** The cause of a failed job, otherwise the acceptable outcomes, separated by `|`. */
  verdict: string;
  /** Defaults to none. */
  culprits?: number[];
  /** The anomaly that must be found. Without it, none may be. */
  anomaly?: { kind: AnomalyKind; ranks?: number[]; hosts?: string[]; step?: number };
  progress?: { step: number; totalSteps?: number };
}

type FormatStep = (step: number) => string;
export const repeat = (count: number, format: FormatStep): string =>
  Array.from({ length: count }, (_, index) => format(index + 1))
    .filter(Boolean)
    .map((line) => `${line}\n`)
    .join('');
export const repeatByRank = (
  stepCount: number,
  rankCount: number,
  format: (step: number, rank: number) => string,
) => repeat(stepCount, (step) => repeat(rankCount, (number) => format(step, number - 1)).trimEnd());
export const createRankFiles = (count: number, prefix: string, format: (rank: number) => string) =>
  Object.fromEntries(Array.from({ length: count }, (_, rank) => [`${prefix}${rank}`, format(rank)]));
/** Deterministic, within 3% of 1. */
export const getNoise = (seed: number): number => 1 + 0.03 * Math.sin(seed * 12.9898);
export const formatIso = (seconds: number): string =>
  new Date(Date.UTC(2026, 4, 3, 8, 0, 7) + seconds * 1000).toISOString().slice(0, 19);
export const formatStamp = (seconds: number): string => formatIso(seconds).replace('T', ' ');
export const pad = (value: number | string, width: number): string => `${value}`.padStart(width);
export const formatKill = (seconds: number, reason = ' DUE TO TIME LIMIT'): string =>
  `slurmstepd: error: *** JOB 81234 ON hx017 CANCELLED AT ${formatIso(seconds)}${reason} ***\n`;
export const formatBlowUp = (base: number, step: number, onset: number, nanStep = onset + 12): string =>
  step >= nanStep ? 'NaN' : (base * getNoise(step) * 9 ** Math.max(0, step - onset + 1)).toExponential(4);
export const PBS_KILL = '=>> PBS: job killed: walltime 7231 exceeded limit 7200\n';
export const OOM_KILL =
  'slurmstepd: error: Detected 1 oom_kill event in StepId=81234.0. Some of the step tasks have been OOM Killed.\n';
export const NORMAL_END = 'Simulation completed successfully\n';
export const NO_FAILURE = 'succeeded|undetermined';
