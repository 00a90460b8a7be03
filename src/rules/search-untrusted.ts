import { RE2JS } from 're2js';
import { printPattern, type Pattern } from './pattern.ts';
import { createHit, type Search } from './search.ts';

/** Linear in the text, whatever the pattern. */
export function compileUntrustedSearch({ root, ignoreCase }: Pattern): Search {
  const source = printPattern(root, { '^': '^', $: '$' }, Infinity);
  const expression = RE2JS.compile(source, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  return (text, from) => {
    const start = Math.max(0, from - 1);
    // RE2's `\s` lacks the soft break.
    const matcher = expression.matcher(text.slice(start).replaceAll('\v', ' '));
    if (from > text.length || !matcher.find(from - start)) return undefined;
    const groups = matcher.getNamedGroups();
    const key = groups.key ? start + matcher.start('key') : undefined;
    return createHit(start + matcher.start(), start + matcher.end(), key, groups);
  };
}
