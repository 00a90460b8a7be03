/**
 * The pattern dialect: regular expressions in the RE2 subset (no look-around, no back-references), plus
 * - `(?i)` at the start ignores case
 * - a space matches any white space, a line break too, since runs of it are collapsed before matching
 * - `.` stays within a line; `%{gap}` skips up to 400 characters over lines
 * - `*` and `+` stop at 300 repeats, so that a flattened log costs no more than a clean one
 * - `%{type}` and `%{name:type}` stand for the types below. `%{name}` captures where CAPTURE_TYPES has the name.
 */

const TYPES: Record<string, string> = {
  int: '-?\\d+',
  hex: '(?:0x)?[0-9a-fA-F]+',
  word: '\\w+',
  token: '\\S+',
  hostname: '[A-Za-z0-9](?:[\\w.-]{0,252}[A-Za-z0-9])?',
  hostlist: '[A-Za-z0-9](?:[\\w.,\\[\\]-]*[\\w\\]])?',
  ranklist: '\\d[\\d,-]*',
  filename: '[^ :;,\'"`()<>]+',
  version: '\\d+(?:\\.\\d+){0,4}',
  duration: '\\d[\\d:.-]*',
  text: '.{1,200}',
  gap: '[\\s\\S]{0,400}?',
};

/** Captures that the diagnosis understands, with their types. */
const CAPTURE_TYPES: Record<string, string> = {
  rank: 'int',
  ranks: 'ranklist',
  host: 'hostname',
  hosts: 'hostlist',
  pid: 'int',
  peer: 'hostname',
  peerRank: 'int',
  status: 'int',
  signal: 'int',
  path: 'filename',
  message: 'text',
};

export const REPEAT_LIMIT = 300;

export type PatternNode =
  /** One character: a literal, an escape, a class or `.`, in the pattern's own spelling. */
  | { type: 'char'; source: string }
  | { type: 'edge'; source: '^' | '$' | '\\b' }
  | { type: 'group'; name?: string; options: PatternNode[][] }
  | { type: 'repeat'; node: PatternNode; min: number; max: number; lazy: boolean };

export interface Pattern {
  root: PatternNode;
  ignoreCase: boolean;
}

const formatUnknownType = (macro: string, name: string): string =>
  `${macro} names no known type. Write %{${name}:TYPE}, where TYPE is one of ${Object.keys(TYPES).join(', ')}. ` +
  `These captures need no type: ${Object.keys(CAPTURE_TYPES).join(', ')}`;

function expandMacros(source: string): string {
  return source.replace(/%\{(?:(\w+):)?(\w+)\}/g, (macro, name: string | undefined, word: string) => {
    const body = TYPES[CAPTURE_TYPES[word] ?? word];
    if (typeof body !== 'string') throw new Error(formatUnknownType(macro, name ?? word));
    const capture = name ?? (word in CAPTURE_TYPES ? word : undefined);
    return capture ? `(?<${capture}>${body})` : `(?:${body})`;
  });
}

export const listCaptureNames = (source: string): string[] =>
  Array.from(expandMacros(source).matchAll(/\(\?<(\w+)>/g), ([, name = '']) => name);

const TOKEN =
  /\\x[\da-f]{2}|\\u[\da-f]{4}|\\.|\[(?:\\.|[^\]\\])+\]|\((?:\?<\w+>|\?.)?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|[^]/gi;
const QUANTIFIER = /^(?:([*+?])|\{(\d+)(,?)(\d*)\})(\??)$/;

function createRepeat(node: PatternNode | undefined, quantifier: RegExpExecArray): PatternNode {
  const [token, symbol, low, comma, high, lazy] = quantifier;
  if (!node || node.type === 'repeat' || node.type === 'edge') throw new Error(`${token} repeats nothing`);
  const min = symbol ? Number(symbol === '+') : Number(low);
  const open = symbol ? symbol !== '?' : comma && !high;
  const max = open ? Math.max(min, REPEAT_LIMIT) : symbol ? 1 : Number(high || low);
  if (max < min || max > 1000) throw new Error(`${token} is not a count from 0 to 1000`);
  return { type: 'repeat', node, min, max, lazy: Boolean(lazy) };
}

export const formatEscapeHint = (character: string): string =>
  `To match the character ${character} itself, write \\\\${character} in the JSON file`;

export function parsePattern(source: string): Pattern {
  const ignoreCase = source.startsWith('(?i)');
  const root: PatternNode = { type: 'group', options: [[]] };
  const open = [root];
  for (const token of expandMacros(ignoreCase ? source.slice(4) : source).match(TOKEN) ?? []) {
    const group = open[open.length - 1] ?? root;
    const sequence = group.options[group.options.length - 1] ?? [];
    const quantifier = '*+?{'.includes(token.charAt(0)) && QUANTIFIER.exec(token);
    if (quantifier) sequence.push(createRepeat(sequence.pop(), quantifier));
    else if (token === '|') group.options.push([]);
    else if (token === ')') {
      if (open.pop() === root) throw new Error(`a ) closes nothing. ${formatEscapeHint(')')}`);
    } else if (token.startsWith('(')) {
      const name = /^\(\?<(\w+)>$/.exec(token)?.[1];
      if (!name && token !== '(' && token !== '(?:') throw new Error(`${token} is not in the RE2 subset`);
      const inner: PatternNode = { type: 'group', name, options: [[]] };
      sequence.push(inner);
      open.push(inner);
    } else if (token === '^' || token === '$' || token === '\\b')
      sequence.push({ type: 'edge', source: token });
    else if (token.length === 2 && /\\[^\W_dDwWsS]/.test(token)) throw new Error(`${token} is not supported`);
    else if (token === '[' || token === '\\')
      throw new Error(`a ${token} is left open. ${formatEscapeHint(token)}`);
    // White space is collapsed in the text, so a run of it in a pattern could never match.
    else if (token !== ' ' || !endsInSpace(sequence)) sequence.push({ type: 'char', source: token });
  }
  if (open.length > 1) throw new Error(`a ( is left open. ${formatEscapeHint('(')}`);
  return { root, ignoreCase };
}

function endsInSpace(sequence: PatternNode[]): boolean {
  const last = sequence[sequence.length - 1];
  return last?.type === 'char' && last.source === ' ';
}

/**
 * Prints a pattern for a regular-expression engine, which has its own spelling of a line's two edges.
 * One that unrolls counted repeats, and cannot backtrack, is better off with no limit on them.
 */
export function printPattern(
  node: PatternNode,
  edges: Record<'^' | '$', string>,
  limit = REPEAT_LIMIT,
): string {
  switch (node.type) {
    case 'char':
      return node.source.replaceAll(' ', '\\s');
    case 'edge':
      return node.source === '\\b' ? node.source : edges[node.source];
    case 'repeat': {
      const max = limit === Infinity && node.max >= 200 ? '' : node.max;
      return `${printPattern(node.node, edges, limit)}{${node.min},${max}}${node.lazy ? '?' : ''}`;
    }
    case 'group': {
      const options = node.options.map((option) =>
        option.map((part) => printPattern(part, edges, limit)).join(''),
      );
      return `(?${node.name ? `<${node.name}>` : ':'}${options.join('|')})`;
    }
  }
}
