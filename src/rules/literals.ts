/**
 * Works out, from a pattern, literals of which every match contains at least one. They are in the kernel's
 * alphabet: lower-case letters, and one space for each run of anything else.
 */
import { isSearchable } from '../scan/literal-table.ts';
import { parsePattern, type PatternNode } from './pattern.ts';
import type { Rule } from './rule.ts';

const MAX_EXPANSIONS = 12;
/** Past this length a literal is specific enough, and more spellings would only fill the table. */
const SPECIFIC_LENGTH = 22;
const MAX_LITERAL_LENGTH = 64;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const classExpansions = new Map<string, string[] | undefined>();

function expandChar(source: string): string[] | undefined {
  if (source.length === 1 && source !== '.') {
    const lower = source.toLowerCase();
    return [LETTERS.includes(lower) ? lower : ' '];
  }
  if (!classExpansions.has(source)) {
    const test = new RegExp(source);
    const letters = [...LETTERS].filter((letter) => test.test(letter) || test.test(letter.toUpperCase()));
    const onlyLetters = /^\[[a-z]+\]$/i.test(source) && letters.length <= 2;
    classExpansions.set(source, letters.length === 0 ? [' '] : onlyLetters ? letters : undefined);
  }
  return classExpansions.get(source);
}

const concatLiterals = (left: string, right: string): string =>
  left.endsWith(' ') && right.startsWith(' ') ? left + right.slice(1) : left + right;

function concatAllPairs(heads: string[], tails: string[]): string[] {
  if (heads.length === 1 && tails.length === 1) return [concatLiterals(heads[0] ?? '', tails[0] ?? '')];
  return [...new Set(heads.flatMap((head) => tails.map((tail) => concatLiterals(head, tail))))];
}

/** Every way in which the node can read, or undefined where there are too many. */
function expandNode(node: PatternNode): string[] | undefined {
  if (node.type === 'char') return expandChar(node.source);
  if (node.type === 'edge') return [' '];
  if (node.type === 'repeat') {
    const once = expandNode(node.node);
    if (!once || (node.max > 1 && once.some((text) => text.trim()))) return undefined;
    return node.min === 0 ? [...new Set(['', ...once])] : once;
  }
  const all: string[] = [];
  for (const option of node.options) {
    let texts = [''];
    for (const part of option) {
      const next = expandNode(part);
      if (!next || texts.length > MAX_EXPANSIONS) return undefined;
      texts = concatAllPairs(texts, next);
    }
    all.push(...texts);
  }
  return all.length > MAX_EXPANSIONS ? undefined : [...new Set(all)];
}

const getMinLength = (texts: string[]): number => Math.min(...texts.map((text) => text.length));

function findSequenceLiterals(sequence: PatternNode[]): string[] | undefined {
  const candidates: (string[] | undefined)[] = [];
  let run = [''];
  for (const part of sequence) {
    const next = expandNode(part);
    const longer = next && concatAllPairs(run, next);
    if (
      longer &&
      (longer.length <= run.length ||
        (longer.length <= MAX_EXPANSIONS && getMinLength(run) < SPECIFIC_LENGTH))
    ) {
      run = longer;
      continue;
    }
    candidates.push(run, next ? undefined : findRequiredLiterals(part));
    run = next ?? [''];
  }
  const scoreLiterals = (texts: string[]): number =>
    Math.min(getMinLength(texts), 2 * SPECIFIC_LENGTH) - texts.length / 4;
  return [...candidates, run]
    .map((texts) => texts && [...new Set(texts.map((text) => text.slice(0, MAX_LITERAL_LENGTH)))])
    .filter((texts): texts is string[] => texts?.every(isSearchable) ?? false)
    .sort((a, b) => scoreLiterals(b) - scoreLiterals(a))[0];
}

/** Undefined where some match holds no word that the kernel could look for. */
export function findRequiredLiterals(node: PatternNode): string[] | undefined {
  if (node.type === 'repeat') return node.min > 0 ? findRequiredLiterals(node.node) : undefined;
  if (node.type !== 'group') return undefined;
  const perOption = node.options.map(findSequenceLiterals);
  return perOption.every((texts) => texts !== undefined) ? [...new Set(perOption.flat())] : undefined;
}

/** The literals of the capture `key`, where a pattern has one. */
function findKeyLiterals(node: PatternNode): string[] {
  if (node.type !== 'group') return [];
  return node.name === 'key'
    ? (findRequiredLiterals(node) ?? [])
    : node.options.flat().flatMap(findKeyLiterals);
}

/** For each of a rule's patterns: its required literals, and those of its capture `key`. */
export type RuleLiterals = [required: string[], key: string[]][];

export function extractLiterals({ match }: Rule): RuleLiterals {
  return match.map((source) => {
    const { root } = parsePattern(source);
    return [findRequiredLiterals(root) ?? [], findKeyLiterals(root)];
  });
}
