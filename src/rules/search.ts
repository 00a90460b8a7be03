/** Runs one pattern on a process's text (see `parse/process-streams.ts` for its line breaks). */
import { printPattern, REPEAT_LIMIT, type Pattern, type PatternNode } from './pattern.ts';
import type { Values } from '../model/vocabulary.ts';

export interface Hit {
  start: number;
  end: number;
  /** Where the capture `key` starts, else the match. */
  key: number;
  values: Values;
}

/** The first match at or after `from`. */
export type Search = (text: string, from: number) => Hit | undefined;

const EDGES = { '^': '(?<![^\\n\\v])', $: '(?![^\\n\\v])' };

export function createHit(
  start: number,
  end: number,
  key: number | undefined,
  groups: Record<string, string | null>,
): Hit {
  const values: Values = {};
  for (const [name, value] of Object.entries(groups))
    if (value && name !== 'key') values[name] = value.replace(/\s+/g, ' ').trim();
  return { start, end, key: key === undefined || key < 0 ? start : key, values };
}

/** A pattern that opens with a word of any length need only be tried where such a word begins. */
function buildStartGuard(node: PatternNode | undefined): string {
  if (node?.type === 'group') return node.options.length === 1 ? buildStartGuard(node.options[0]?.[0]) : '';
  if (node?.type !== 'repeat' || node.min === 0 || node.max < REPEAT_LIMIT || node.node.type !== 'char')
    return '';
  return node.node.source === '.' ? '' : `(?<!${printPattern(node.node, EDGES)})`;
}

/** Our own patterns are checked for backtracking in CI, so the browser's engine may run them. */
export function compileTrustedSearch({ root, ignoreCase }: Pattern): Search {
  const source = buildStartGuard(root) + printPattern(root, EDGES);
  const expression = new RegExp(source, `g${ignoreCase ? 'i' : ''}${source.includes('(?<key>') ? 'd' : ''}`);
  return (text, from) => {
    expression.lastIndex = from;
    const found = expression.exec(text);
    if (!found) return undefined;
    return createHit(found.index, expression.lastIndex, found.indices?.groups?.key?.[0], found.groups ?? {});
  };
}
