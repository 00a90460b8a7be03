/** Matches search terms in time linear in the text length. */
import { RE2JS } from 're2js';
import { removeDecorations } from '../parse/clean.ts';
import { getHostKey, unfoldHosts } from '../parse/host-list.ts';
import { parsePattern, type PatternNode } from '../rules/pattern.ts';
import { isValidNeedle, MAX_NEEDLES } from '../scan/select.ts';
import type { MatchRanges, SearchTerm } from './query.ts';

const MAX_MATCH_RANGES = 50;
const MAX_NEEDLE_LENGTH = 64;
const MAX_HOSTS = 65_536;
/** An IPv4 address, or a short host name before an optional interface suffix, as in `cn01-ib0`. */
const HOST_NAME = /(?<![a-z\d]|[a-z\d]-)(?:\d+(?:\.\d+){3}|[a-z\d]+(?:-(?!ib\d*\b)[a-z\d]+)*)/gi;
/** Syntax that the rule pattern dialect and RE2 interpret differently. */
const DIALECT_SPECIFIC_SYNTAX = /%\{|\[:|\[\^?\]| {2}/;
/** A literal ASCII character. The kernel's case folding covers only ASCII. */
const LITERAL = /^(?:(?!\.)[ -~]|\\[ -/:-@[-`{-~])$/;

const getMinLength = (texts: string[]): number => Math.min(...texts.map(({ length }) => length));
const scoreSelectivity = (texts: string[]): number =>
  texts.length > 0 ? getMinLength(texts) - texts.length / 4 : 0;
const selectBestLiterals = (candidates: string[][]): string[] =>
  candidates.sort((a, b) => scoreSelectivity(b) - scoreSelectivity(a))[0] ?? [];

function extractSequenceLiterals(sequence: PatternNode[]): string[] {
  const candidates: string[][] = [];
  let run = '';
  for (const node of sequence) {
    const isLiteral = node.type === 'char' && LITERAL.test(node.source);
    run = isLiteral ? run + node.source.slice(-1) : '';
    candidates.push(isLiteral ? [run.slice(0, MAX_NEEDLE_LENGTH)] : extractRequiredLiterals(node));
  }
  return selectBestLiterals(candidates);
}

/** Returns literals of which every match contains one, or `[]`. Unlike rule literals, they keep digits and may be short. */
function extractRequiredLiterals(node: PatternNode): string[] {
  if (node.type === 'repeat') return node.min > 0 ? extractRequiredLiterals(node.node) : [];
  if (node.type === 'char') return LITERAL.test(node.source) ? [node.source.slice(-1)] : [];
  if (node.type === 'edge') return [];
  const perOption = node.options.map(extractSequenceLiterals);
  const texts = [...new Set(perOption.flat())];
  return perOption.every(({ length }) => length > 0) && texts.length <= MAX_NEEDLES ? texts : [];
}

function extractPatternLiterals(pattern: string): string[] {
  try {
    return DIALECT_SPECIFIC_SYNTAX.test(pattern) ? [] : extractRequiredLiterals(parsePattern(pattern).root);
  } catch {
    // RE2 accepts more syntax than the rule dialect. Such a pattern runs without a prefilter.
    return [];
  }
}

/** Returns the names, or the longest prefixes of them that fit the kernel's prefilter. */
function selectHostNeedles(hosts: string[]): string[] {
  for (let length = MAX_NEEDLE_LENGTH; length > 0; length--) {
    const prefixes = new Set<string>();
    if (hosts.every((host) => prefixes.add(host.slice(0, length)).size <= MAX_NEEDLES)) return [...prefixes];
  }
  return [];
}

function compilePattern(pattern: string): RE2JS {
  // With a flag, RE2JS quotes the pattern after `(?i)` in its syntax errors.
  RE2JS.compile(pattern);
  return RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE);
}

type Match = { index?: number; 0: string };

export class SearchTermMatcher {
  /** The kernel's prefilter: it selects only lines that contain one of these. */
  readonly needles: string[];
  /** True if the prefilter has no false positives, so `test` is unnecessary. */
  readonly isExact: boolean;
  private readonly findMatches: (text: string) => Iterable<Match>;
  private readonly hasMatch: (text: string) => boolean;

  /** Throws if `kind` is `pattern` and `text` is not a valid RE2 pattern. */
  constructor({ text, kind }: SearchTerm) {
    this.isExact = kind === 'plain' && isValidNeedle(text);
    if (kind === 'pattern') {
      const pattern = compilePattern(text);
      this.needles = extractPatternLiterals(text).filter(isValidNeedle);
      this.findMatches = (line) => pattern.matchAll(line);
      this.hasMatch = (line) => pattern.test(line);
    } else if (kind === 'hosts') {
      const hosts = unfoldHosts(text, MAX_HOSTS).map(getHostKey).filter(Boolean);
      // An underscore separates a name from other text, but may also be part of one.
      const keys = new Set(hosts.map((host) => host.replaceAll('_', '-')));
      const hasUnderscores = text.includes('_');
      const findHosts = (line: string): Match[] =>
        [...(hasUnderscores ? line.replaceAll('_', '-') : line).matchAll(HOST_NAME)].filter(([name]) =>
          keys.has(name.toLowerCase()),
        );
      this.needles = selectHostNeedles(hosts);
      this.findMatches = findHosts;
      this.hasMatch = (line) => findHosts(line).length > 0;
    } else {
      const literal = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
      this.needles = this.isExact ? [text] : [/^[ -~]{0,64}/.exec(text)?.[0] ?? ''].filter(isValidNeedle);
      this.findMatches = (line) => line.matchAll(literal);
      this.hasMatch = (line) => line.search(literal) >= 0;
    }
  }

  /** Whether `text` matches, with or without its colour codes. */
  test(text: string): boolean {
    return this.hasMatch(text) || (text.includes('\x1b') && this.hasMatch(removeDecorations(text)));
  }

  findMatchRanges(text: string): MatchRanges {
    const ranges: MatchRanges = [];
    for (const { index = 0, 0: matchText } of this.findMatches(text))
      if (ranges.push([index, index + matchText.length]) === MAX_MATCH_RANGES) break;
    return ranges.filter(([start, end]) => start < end);
  }
}

/** Returns the matcher whose needles are expected to select the fewest lines. */
export function findMostSelective(matchers: SearchTermMatcher[]): SearchTermMatcher | undefined {
  return [...matchers].sort((a, b) => scoreSelectivity(b.needles) - scoreSelectivity(a.needles))[0];
}
