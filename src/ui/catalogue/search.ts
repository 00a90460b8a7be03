import type { KnownRule, RuleRegistry } from '../../rules/registry.ts';

function getSearchableText({ rule, pack }: KnownRule): string {
  const advice = (rule.advice ?? []).map(({ text, command = '' }) => `${text} ${command}`);
  return [rule.id, pack.stack, rule.cause, rule.title, rule.explanation, ...rule.examples, ...advice].join(
    '\n',
  );
}

/**
 * Returns a function that finds the rules containing every word of `query`. Title matches rank first, then
 * exact phrase matches.
 */
export function createRuleSearch(registry: RuleRegistry): (query: string) => KnownRule[] {
  const ruleCountByStack = new Map<string, number>();
  for (const { stack, rules } of registry.packs)
    ruleCountByStack.set(stack, (ruleCountByStack.get(stack) ?? 0) + rules.length);
  const getStackPriority = ({ pack }: KnownRule): number =>
    pack.site ? registry.entries.length : (ruleCountByStack.get(pack.stack) ?? 0);
  // Site rules sort first, then software stacks by rule count, which approximates their popularity.
  const documents = registry.entries
    .toSorted((a, b) => getStackPriority(b) - getStackPriority(a))
    .map((entry) => ({
      entry,
      title: entry.rule.title.toLowerCase(),
      text: getSearchableText(entry).toLowerCase(),
    }));
  return (query) => {
    const phrase = query.trim().toLowerCase();
    const words = phrase.split(/\s+/);
    const getScore = ({ title, text }: (typeof documents)[number]): number =>
      2 * Number(words.every((word) => title.includes(word))) + Number(text.includes(phrase));
    return documents
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .sort((a, b) => getScore(b) - getScore(a))
      .map(({ entry }) => entry);
  };
}
