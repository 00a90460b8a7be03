/** Supplies the fields that format version 1 lacks. */
import type { Cause, Outcome } from '../model/vocabulary.ts';

const OUTCOMES_BY_RULE = new Map<string, Outcome>([
  ['general.finished', 'succeeded'],
  ['general.not-all-read', 'incomplete'],
]);

export function inferOutcome({ rule, cause }: { rule: string; cause: Cause }): Outcome {
  return OUTCOMES_BY_RULE.get(rule) ?? (cause === 'none' ? 'undetermined' : 'failed');
}
