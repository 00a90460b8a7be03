import type { Cause, Confidence, Outcome } from '../../../model/vocabulary.ts';
import type { MessageRole } from '../../common/roles.ts';

export const OUTCOME_TONES: Record<Outcome, MessageRole> = {
  failed: 'origin',
  incomplete: 'knock-on',
  undetermined: 'plain',
  succeeded: 'harmless',
};

/** Returns the `data-tone` of a verdict. An unconfirmed success is neutral rather than green. */
export function getTone({
  cause,
  confidence,
  outcome,
}: {
  cause: Cause;
  confidence?: Confidence;
  outcome?: Outcome;
}): MessageRole {
  if (outcome) return OUTCOME_TONES[outcome];
  if (cause === 'none') return confidence === 'possible' ? 'plain' : 'harmless';
  return cause === 'unknown' ? 'knock-on' : 'origin';
}
