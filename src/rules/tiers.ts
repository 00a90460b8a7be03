/** How much of a failure a message explains. Findings are ordered by tier, then by priority. */

/** Strongest first. `weight` is the sort key at priority 0, and `minWeight` the lowest key of the tier. */
const TIER_WEIGHTS = {
  /** Names the root cause: the OOM killer, a missing library, a full disk, a failed node, a bad option. */
  'root-cause': { weight: 90, minWeight: 85 },
  /** A specific fault that a deeper one can trigger: retry count exceeded, invalid rank, ssh refused. */
  'specific-fault': { weight: 75, minWeight: 65 },
  /** The program's own error: an exception, an application's error banner. */
  'program-error': { weight: 60, minWeight: 56 },
  /** How a process or the job was terminated: SIGSEGV, a failed assertion, the time limit. */
  crash: { weight: 50, minWeight: 41 },
  /** Wraps the reason or names the stage that failed: MPI_Abort, a fatal error in MPI_Init. */
  wrapper: { weight: 35, minWeight: 27 },
  /** Explains almost nothing: a lost daemon, a bare SIGKILL, a cancellation, an exit status. */
  weak: { weight: 20, minWeight: 1 },
};
const CONSEQUENCE_WEIGHT = 10;

export type Tier = keyof typeof TIER_WEIGHTS;
export const TIERS = Object.keys(TIER_WEIGHTS) as Tier[];

interface Ranked {
  role: string;
  tier?: Tier;
  priority?: number;
}

/** The sort key of a rule, from 1 to 100. */
export function getWeight({ role, tier, priority = 0 }: Ranked): number {
  if (!tier && role !== 'origin') return CONSEQUENCE_WEIGHT;
  return TIER_WEIGHTS[tier ?? 'program-error'].weight + priority;
}

/** The inverse of `getWeight`. It also converts the `weight` field of site files. */
export function splitWeight(weight: number): { tier: Tier; priority: number } {
  const tier = TIERS.find((name) => weight >= TIER_WEIGHTS[name].minWeight) ?? 'weak';
  return { tier, priority: weight - TIER_WEIGHTS[tier].weight };
}

/** Whether `tier` is `minTier` or a stronger one. */
export const hasMinTier = ({ tier }: { tier: Tier }, minTier: Tier): boolean =>
  TIERS.indexOf(tier) <= TIERS.indexOf(minTier);
