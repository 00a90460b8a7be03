import type { Outcome } from '../model/vocabulary.ts';

/** Each outcome has a distinct symbol, so colour is never the only indicator. */
export const OUTCOME_LABELS: Record<Outcome, { label: string; symbol: string }> = {
  failed: { label: 'Failed', symbol: '✕' },
  incomplete: { label: 'Stopped early', symbol: '◐' },
  undetermined: { label: 'End not shown', symbol: '?' },
  succeeded: { label: 'Finished', symbol: '✓' },
};
