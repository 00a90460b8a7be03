/** The numbers that a program prints as it runs: its progress, their series, and the anomalies in them. */
import type { Values } from './vocabulary.ts';

export const ANOMALY_KINDS = ['divergence', 'growth', 'stall', 'slowdown', 'outlier'] as const;
export type AnomalyKind = (typeof ANOMALY_KINDS)[number];

/** What a series measures, as far as its label or a program's rules tell. `step-time` is in seconds, `memory` in bytes. */
export const QUANTITIES = ['residual', 'loss', 'courant', 'energy', 'memory', 'step-time', 'other'] as const;
export type Quantity = (typeof QUANTITIES)[number];

/** `step`: the program's counter. `time`: seconds since the first point. `line`: the line number. */
export const AXES = ['step', 'time', 'line'] as const;
export type Axis = (typeof AXES)[number];

/** Each field is absent where the log does not show it. */
export interface JobProgress {
  /** The last step that the log shows. */
  step?: number;
  totalSteps?: number;
  secondsPerStep?: number;
  /** The line that shows `step`. */
  file?: string;
  line?: number;
  /** The last checkpoint that the log names. */
  checkpoint?: Checkpoint;
}

export interface Checkpoint {
  file: string;
  line: number;
  step?: number;
  /** The checkpoint's file or directory. */
  path?: string;
}

export interface Anomaly {
  kind: AnomalyKind;
  /** Where it begins. */
  file: string;
  line: number;
  /** Those that differ from their peers, the most suspect first. */
  ranks: number[];
  hosts: string[];
  /** The rule that renders it from `values`. */
  rule: string;
  values: Values;
  /** The step at which it begins. */
  step?: number;
  /** The `id` of the series that shows it. */
  series?: number;
}

/** One numeric field of a repeating message. `x`, `y` and `lines` are parallel, in printed order. */
export interface Series {
  /** Unique within a job. */
  id: number;
  /** The words beside the value in the log. Empty for the time between steps. */
  label: string;
  quantity: Quantity;
  file: string;
  rank?: number;
  host?: string;
  axis: Axis;
  x: number[];
  /** Null where the log prints NaN or Inf. */
  y: (number | null)[];
  lines: number[];
  /** The log has more points than these. */
  isSampled: boolean;
}

/** The last step of one rank. */
export interface RankProgress {
  rank: number;
  host?: string;
  step: number;
  secondsPerStep?: number;
  file: string;
  line: number;
}

/** The one plot that belongs to the verdict: a short series, or the ranks that differ beside some of their peers. */
export interface KeyPlot {
  series?: Series;
  ranks?: RankProgress[];
}

/** The time since the start of the series at some steps: the sum of the times per step. Parallel and ascending. */
export interface StepTimeline {
  steps: number[];
  seconds: number[];
}

export interface SeriesDetails {
  /** Those with an anomaly first. */
  series: Series[];
  /** Ascending. Of a large job, the ranks that differ and an even sample of the others. */
  ranks: RankProgress[];
  /** The number of ranks that print a step counter, which may exceed `ranks.length`. */
  rankCount: number;
  checkpoints: Checkpoint[];
  /** Absent where the log does not show the time per step. */
  timeline?: StepTimeline;
}
