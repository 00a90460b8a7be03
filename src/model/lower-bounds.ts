import type { Diagnosis } from './diagnosis.ts';

/** Whether the counts of ranks and hosts in the `census` are only lower bounds. */
export const mayHaveMoreProcesses = ({ chain, dropped }: Pick<Diagnosis, 'chain' | 'dropped'>): boolean =>
  dropped.unlistedSpeakers > 0 || chain.some((step) => step.isLowerBound ?? step.hasMoreProcesses);
