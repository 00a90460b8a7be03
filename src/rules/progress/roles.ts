/** What a number means, from the words beside it. */
import type { Quantity } from '../../model/series.ts';

/**
 * Beside the quantities:
 * - `step`, `total`: a counter and its end. `tick`: marks a step that has no number.
 * - `elapsed`: seconds since the start. `duration`: seconds, which are `elapsed` if they only rise.
 * - `wait`: seconds spent on other ranks. `rate`: work per second. `step-rate`: steps per second.
 * - `free-memory`: bytes that remain.
 * - `setting`: chosen or counted by the program, so any course is normal.
 */
export type FieldRole =
  | Quantity
  | 'step'
  | 'total'
  | 'tick'
  | 'elapsed'
  | 'duration'
  | 'wait'
  | 'rate'
  | 'step-rate'
  | 'free-memory'
  | 'setting';

export const STEP_LABEL =
  /(?:^| )(?:[ni]?(?:time ?)?steps?|[ni]?iter(?:ation)?s?|itr?|istp|nstp|ts|n?cycles?|ncyc|epoch|batch|sweep|gen(?:eration)?|round|frame|update|increment|timeslice|trajectory)(?: (?:no|nr|num|number|count|idx|index))?$/;

const TIME_LABEL =
  /\b(?:time|took|wall|walltime|secs?|seconds|duration|compute?|comp|calc|latency|solve|kernel|forward|backward|fwd|bwd|busy)\b/;

/** The first match decides. Labels are in lower case, with their words separated by spaces. */
const ROLE_PATTERNS: [RegExp, FieldRole][] = [
  [
    /\b(?:eta|remaining|left|lr|learning rate|scale|tol|tolerance|threshold|limit|target|seed|no iterations|number of|cumulative|consumed|free|avail\w*|size|(?<!wall )dt(?! wall)|delta t|sim\w* time)\b/,
    'setting',
  ],
  [
    /\b(?:(?:time|wall|cpu|m?s|secs?|seconds) (?:per|for) (?:\w+ )?(?:\w*step|iter\w*|it|batch|cycle|epoch)|(?:\w*step|iter|iteration|batch|cycle|epoch) (?:time|duration|seconds|secs?|ms)(?! per))\b|\bt (?:step|iter)$/,
    'step-time',
  ],
  [/\b(?:wait\w*|idle|barrier|sync|comm\w*|allreduce|halo|mpi)\b/, 'wait'],
  [/\b(?:per (?:s|sec|second)|throughput|\w*flops|tps|mlups|speed)\b/, 'rate'],
  [/\b(?:elapsed|clock ?time|execution ?time|cpu|runtime|uptime)\b/, 'elapsed'],
  [/\b(?:mem|memory|\w*rss|\w*hwm|heap|resident|vm ?size|vmem|ram|allocated|reserved)\b/, 'memory'],
  [/\b(?:cfl|courant)\b|^co$/, 'courant'],
  [/\b(?:res|resid\w*|rnorm|rms|err|errors?|norm|defect|div|divergence|l2)\b/, 'residual'],
  [/\b(?:loss|nll|ppl|perplexity)\b/, 'loss'],
  [/\b(?:energy|e ?(?:tot|kin|pot)|(?:tot|pot|kin) ?eng|ke|temp|temperature)\b/, 'energy'],
];

const SECONDS_BY_UNIT = new Map(
  Object.entries({
    us: 1e-6,
    ms: 1e-3,
    msec: 1e-3,
    s: 1,
    sec: 1,
    secs: 1,
    seconds: 1,
    min: 60,
    's/it': 1,
    's/step': 1,
    'ms/step': 1e-3,
    'ms/it': 1e-3,
  }),
);
const FREE_MEMORY_LABEL = /\b(?:mem(?:ory)?|ram) ?(?:free|avail)|\b(?:free|avail\w*) (?:\w+ )?(?:mem|ram)/;
const BYTE_UNIT = /^([kmgt])i?b(?:ytes)?$/;

/** Returns the factor that converts a value in `unit` to seconds or bytes. */
export function getUnitFactor(unit: string): number | undefined {
  const prefix = BYTE_UNIT.exec(unit)?.[1];
  return prefix ? 1024 ** ('kmgt'.indexOf(prefix) + 1) : SECONDS_BY_UNIT.get(unit);
}

/** Splits `maxRSS`, `res_u` and `time/step` (as `time per step`) into lower-case words. */
export const normalizeLabel = (label: string): string =>
  label
    .replace(/(?<=[a-z]{2})(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replaceAll('/', ' per ')
    .replace(/[^a-z\d]+/g, ' ')
    .trim();

export function classifyLabel(words: string, unit: string): FieldRole {
  if (unit === 'it/s' || unit === 'steps/s') return 'step-rate';
  if (SECONDS_BY_UNIT.has(unit) && unit.includes('/')) return 'step-time';
  if (unit.endsWith('/s')) return 'rate';
  const role = ROLE_PATTERNS.find(([pattern]) => pattern.test(words))?.[1];
  if (SECONDS_BY_UNIT.has(unit)) {
    // Training scripts print the wall time of a step as `dt`, in milliseconds.
    if (words === 'dt' && unit === 'ms') return 'step-time';
    if (role === 'setting' || role === 'step-time' || role === 'wait') return role;
    // The simulated time has a unit too.
    return words === 't' ? 'setting' : 'duration';
  }
  if (BYTE_UNIT.test(unit) && FREE_MEMORY_LABEL.test(words)) return 'free-memory';
  if (BYTE_UNIT.test(unit))
    return role === 'memory' || /^(?:used|in use|usage|peak)$/.test(words) ? 'memory' : 'setting';
  if (STEP_LABEL.test(words) && role !== 'step-time' && role !== 'setting' && role !== 'residual')
    return 'step';
  if (role === 'elapsed') return 'duration';
  return role ?? (/^(?:t|time)$/.test(words) ? 'setting' : TIME_LABEL.test(words) ? 'duration' : 'other');
}
