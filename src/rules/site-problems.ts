/** How the checks of a site's file name a rule's fields. */
import { formatEscapeHint } from './pattern.ts';
import type { Rule } from './rule.ts';

export const formatRuleProblem = ({ id }: Pick<Rule, 'id'>, field: string, message: string): string =>
  `Rule ${id}, field ${field}: ${message}.`;

export function listPatterns(rule: Rule): [field: string, source: string][] {
  const fields: [string, string | undefined][] = [
    ...rule.match.map((source, index): [string, string] => [`match[${index}]`, source]),
    ['near', rule.near],
    ['unless', rule.unless],
  ];
  return fields.filter((field): field is [string, string] => field[1] !== undefined);
}

/** An escape, or an unescaped pair of brackets. `(?` opens a group on purpose. */
const BRACKET_PAIR = /\\.|\[[^[\]\\]{1,80}\]|\((?!\?)[^()\\]{1,80}\)/g;

const escapeBrackets = (source: string, openers: string[]): string =>
  source.replace(BRACKET_PAIR, (pair) =>
    openers.includes(pair.charAt(0)) ? `\\${pair.slice(0, -1)}\\${pair.slice(-1)}` : pair,
  );

const formatBracketHint = (opener: string): string =>
  `An unescaped ${opener} opens a ${opener === '[' ? 'character class' : 'group'}. ${formatEscapeHint(opener)}, and escape the closing bracket too`;

/** Returns a hint if `source` passes `isValid` only with its brackets escaped. `isValid` may throw. */
export function findBracketHint(source: string, isValid: (source: string) => boolean): string | undefined {
  const passes = (candidate: string): boolean => {
    try {
      return isValid(candidate);
    } catch {
      return false;
    }
  };
  if (passes(source)) return undefined;
  const openers = [['['], ['('], ['[', '(']].find((each) => passes(escapeBrackets(source, each)));
  return openers?.map(formatBracketHint).join('. ');
}
