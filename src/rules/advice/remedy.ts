import type { Advice } from '../rule.ts';

/** Names the `variants` of one step. Only the first whose conditions hold is shown, so the most specific goes first. */
export const defineRemedy = (remedy: string, ...variants: Advice[]): Advice[] =>
  variants.map((variant) => ({ ...variant, remedy }));

/** Marks general `steps` of a cause, which any step of a rule replaces. */
export const markAsFallback = (...steps: Advice[]): Advice[] =>
  steps.map((step) => ({ ...step, isFallback: true }));
