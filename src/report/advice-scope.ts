/** Derives the values that only advice and its conditions use. */
import type { Remark } from '../model/diagnosis.ts';
import { parseDuration } from '../parse/durations.ts';
import type { KnownRule } from '../rules/registry.ts';
import type { Scope } from './template.ts';

const NCCL_STACKS = ['nccl', 'torch'];
/** Their rules do not tell which MPI it is. */
const MPI_STACKS = ['mpich', 'hydra', 'pmi', 'pmix'];
const NCCL_FRAMEWORKS = ['pytorch', 'jax', 'tensorflow'];
const ACTIVITY_BY_REMARK = new Map([
  ['general.busy-to-the-end', 'working'],
  ['general.silence', 'idle'],
  ['anomaly.silence', 'idle'],
  ['general.low-cpu', 'idle'],
]);

export const ADVICE_NAMES = ['stack', 'transport', 'activity', 'allowedTime'] as const;

/**
 * - `stack`: the rule id's first part
 * - `transport`: `nccl` if the failure is outside MPI, otherwise the MPI
 * - `activity`: `working` or `idle` just before the end
 * - `allowedTime`: the time limit in seconds, or else the elapsed time
 */
export function createAdviceScope(scope: Scope, known: KnownRule | undefined, remarks: Remark[]): Scope {
  // What the message itself implies outweighs the facts of the job's other steps.
  const values = new Map([
    ...scope.values,
    ...Object.entries({ ...known?.pack.implies, ...known?.rule.implies }),
  ]);
  const stack = known?.rule.id.split('.')[0] ?? '';
  const usesNccl =
    NCCL_STACKS.includes(stack) ||
    (!values.has('mpi') &&
      !MPI_STACKS.includes(stack) &&
      NCCL_FRAMEWORKS.includes(values.get('framework') ?? ''));
  const allowedSeconds = parseDuration(values.get('timeLimit') ?? values.get('elapsed') ?? '');
  const derived: Record<(typeof ADVICE_NAMES)[number], string | undefined> = {
    stack,
    transport: usesNccl ? 'nccl' : values.get('mpi'),
    activity: remarks.map(({ rule }) => ACTIVITY_BY_REMARK.get(rule)).find(Boolean),
    allowedTime: allowedSeconds ? String(Math.max(60, Math.round(allowedSeconds / 60) * 60)) : undefined,
  };
  // A site's rule may capture one of these names.
  for (const [name, value] of Object.entries(derived))
    if (value && !values.has(name)) values.set(name, value);
  return { ...scope, values };
}
