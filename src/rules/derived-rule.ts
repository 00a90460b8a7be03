import type { Rule } from './rule.ts';

/** A rule that the analysis applies by reasoning, and that matches no text. */
export const defineDerivedRule = (rule: Omit<Rule, 'role' | 'match' | 'examples'>): Rule => ({
  role: 'context',
  match: [],
  examples: [],
  ...rule,
});
