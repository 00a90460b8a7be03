/** Answers a query of the rule catalogue: a pasted message, an exit status or a signal. */
import type { Values } from '../model/vocabulary.ts';
import { parseSignal } from '../parse/signals.ts';
import type { AnalysisInput } from './context.ts';
import { isGeneral, type Finding } from './findings.ts';
import { getTerminationRule } from './interpret/exit-statuses.ts';
import { runMessageStages } from './pipeline.ts';

export interface RuleMatch {
  rule: string;
  values: Values;
}

const STATUS_QUERY =
  /(?:^|\b(?:exit(?:ed)?(?: with)?|(?:exit|return)[ _-]?(?:code|status|value)|status|rc)[ :=]{0,3})(-?\d{1,3})[.?)]?$/i;
const SIGNAL_QUERY = /(?:\bsignal[ :=]{0,3}(\d{1,2})|\b(SIG[A-Z]{2,5}\d?))[.?)]?$/i;
const MAX_EXIT_STATUS = 255;

const dedupeByRule = (matches: RuleMatch[]): RuleMatch[] =>
  matches.filter(({ rule }, index) => matches.findIndex((other) => other.rule === rule) === index);

/** Lists the effective rule and the matched rule of each finding. */
export const listRuleMatches = (findings: Finding[]): RuleMatch[] =>
  dedupeByRule(
    findings.flatMap(({ rule, effectiveRule, values }) =>
      [effectiveRule, rule].map(({ id }) => ({ rule: id, values })),
    ),
  );

/** In a log these words need not mean a failure. In a query they ask about a termination. */
function explainTermination(query: string): RuleMatch | undefined {
  const status = STATUS_QUERY.exec(query)?.[1];
  if (status) return Number(status) <= MAX_EXIT_STATUS ? getTerminationRule({ status }) : undefined;
  const signal = SIGNAL_QUERY.exec(query)?.slice(1).find(Boolean)?.toUpperCase();
  return signal && parseSignal(signal) ? getTerminationRule({ signal }) : undefined;
}

/** Returns the verdict's rule, then the other matching rules by descending weight. `input` is the scan of `text`. */
export function explainMessage(text: string, input: AnalysisInput): RuleMatch[] {
  const { outcome, messageResult } = runMessageStages(input, { baseline: new Set(), isPartial: false });
  const { context } = outcome;
  const { verdict, winner } = messageResult;
  const matches = listRuleMatches(
    context.findings.toSorted(
      (a, b) => Number(a.role === 'context') - Number(b.role === 'context') || b.weight - a.weight,
    ),
  );
  if (winner) return dedupeByRule([{ rule: verdict.rule, values: verdict.values }, ...matches]);
  const termination = explainTermination(text.trim());
  if (!termination) return matches;
  const isExplained = context.findings.some((finding) => finding.role !== 'context' && !isGeneral(finding));
  return dedupeByRule(isExplained ? [...matches, termination] : [termination, ...matches]);
}
