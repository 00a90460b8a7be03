/** Finds the rules' patterns in repaired text: literals first, then a pattern only where its literal stands. */
import { addToGroup } from '../model/collections.ts';
import { getProcessKey, type Line } from '../parse/line.ts';
import { groupByProcess, type ProcessStream } from '../parse/process-streams.ts';
import { findFloorIndex } from '../scan/windows.ts';
import type { Lexer, ProcessIdentity } from '../scan/lexer.ts';
import type { Literal } from '../scan/literal-table.ts';
import { extractLiterals, type RuleLiterals } from './literals.ts';
import { parsePattern } from './pattern.ts';
import type { KnownRule, RuleRegistry } from './registry.ts';
import { compileUntrustedSearch } from './search-untrusted.ts';
import { compileTrustedSearch, type Hit, type Search } from './search.ts';
import type { Values } from '../model/vocabulary.ts';

export interface Match extends KnownRule {
  values: Values;
  /** The line that says it, and where in that line's body. */
  line: Line;
  offset: number;
  identity: ProcessIdentity;
  /** All lines that the pattern touched. */
  lines: Line[];
  nearLine?: Line;
  /** The matched text, in the units of `Line.order`. */
  from: number;
  to: number;
}

/** Where in a stream a match may start. */
type Span = [from: number, to: number];

interface Probe {
  entry: KnownRule;
  source: string;
}

/** How far a match may reach from its literal, and `near` from a match. */
const MAX_MATCH_BEFORE = 700;
const MAX_MATCH_AFTER = 1300;
const MAX_NEAR_DISTANCE = 1500;

export class Matcher {
  readonly literals: Literal[] = [];
  private readonly probes: Probe[][] = [];
  private readonly searches = new Map<string, Search>();

  /** `prepared` has the literals of built-in rules by id, where the build has worked them out. */
  constructor(registry: RuleRegistry, prepared: Record<string, RuleLiterals> = {}) {
    const literalIndexes = new Map<string, number>();
    const registerLiteral = (text: string, varies: boolean): number => {
      const index = literalIndexes.get(text) ?? this.probes.push([]) - 1;
      literalIndexes.set(text, index);
      this.literals[index] = { text, hasVariants: varies || Boolean(this.literals[index]?.hasVariants) };
      return index;
    };
    for (const entry of registry.entries) {
      const { rule, pack } = entry;
      const literals = (pack.site === undefined && prepared[rule.id]) || extractLiterals(rule);
      literals.forEach(([required, key], index) => {
        const probe = { entry, source: rule.match[index] ?? '' };
        const varies = /%\{(?:signal|status)\}|<(?:signal|status)>|[ (=]\d+\b/.test(probe.source);
        for (const text of required) this.probes[registerLiteral(text, varies)]?.push(probe);
        // The telling line of a long message may differ from thousands like it, so the scan must keep it too.
        for (const text of key) registerLiteral(text, varies);
      });
    }
  }

  /** Few patterns ever meet their literal, so each is compiled on first use. */
  getSearch({ pack }: KnownRule, source: string): Search {
    let search = this.searches.get(source);
    if (!search) {
      search = (pack.site === undefined ? compileTrustedSearch : compileUntrustedSearch)(
        parsePattern(source),
      );
      this.searches.set(source, search);
    }
    return search;
  }

  /** In printed order. The kernel must hold this matcher's literals. */
  match(lexer: Lexer, lines: Line[]): Match[] {
    const streams = groupByProcess(lines);
    const streamStarts: number[] = [];
    let length = 0;
    for (const { text } of streams) {
      streamStarts.push(length);
      length += text.length + 1;
    }
    const hits = new Map<Probe, number[]>();
    lexer.findLiterals(streams.map(({ text }) => text).join('\n'), (literal, offset) => {
      for (const probe of this.probes[literal] ?? []) addToGroup(hits, probe, offset);
    });

    const matches = new Map<KnownRule, Map<number, Match>>();
    for (const [probe, offsets] of hits) {
      const ruleMatches = matches.get(probe.entry) ?? new Map<number, Match>();
      matches.set(probe.entry, ruleMatches);
      offsets.sort((a, b) => a - b);
      // Hits that stand close together are searched in one pass.
      for (let first = 0, last = 0; first < offsets.length; first = ++last) {
        const index = findFloorIndex(streamStarts, offsets[first] ?? 0);
        const base = streamStarts[index] ?? 0;
        const end = streamStarts[index + 1] ?? Infinity;
        while (
          (offsets[last + 1] ?? Infinity) <
          Math.min(end, (offsets[last] ?? 0) + MAX_MATCH_BEFORE + MAX_MATCH_AFTER)
        )
          last++;
        const span: Span = [
          Math.max(0, (offsets[first] ?? 0) - base - MAX_MATCH_BEFORE),
          (offsets[last] ?? 0) - base,
        ];
        if (streams[index]) this.searchStream(probe, streams[index], span, ruleMatches);
      }
    }
    const all = [...matches.values()].flatMap((ruleMatches) => [...ruleMatches.values()]);
    return all.sort((a, b) => a.line.order + a.offset - (b.line.order + b.offset));
  }

  /** A rule finds one thing in a line, even if several of its patterns do. */
  private searchStream(
    { entry, source }: Probe,
    stream: ProcessStream,
    [from, to]: Span,
    output: Map<number, Match>,
  ): void {
    const search = this.getSearch(entry, source);
    const text = stream.text.slice(0, to + MAX_MATCH_AFTER);
    for (
      let hit = search(text, from);
      hit && hit.start <= to;
      hit = search(text, Math.max(hit.end, hit.start + 1))
    ) {
      const match = this.confirmHit(entry, stream, hit);
      if (!match) continue;
      const matchKey = match.line.order + (match.line.flat ? match.offset & ~63 : 0);
      const earlier = output.get(matchKey);
      if (earlier) earlier.values = { ...match.values, ...earlier.values };
      else output.set(matchKey, match);
    }
  }

  private confirmHit(entry: KnownRule, stream: ProcessStream, hit: Hit): Match | undefined {
    const { rule, pack } = entry;
    const first = findFloorIndex(stream.starts, hit.start);
    const key = findFloorIndex(stream.starts, hit.key);
    const last = findFloorIndex(stream.starts, hit.end - 1);
    const lines = stream.lines.slice(first, last + 1);
    const [firstLine, line, lastLine] = [lines[0], stream.lines[key], lines.at(-1)];
    if (!firstLine || !line || !lastLine) return undefined;
    // A match that begins in a borrowed line is found in that line's own stream.
    if (stream.processKey && !getProcessKey(firstLine.identity)) return undefined;
    if (rule.from && !rule.from.includes(firstLine.identity.kind)) return undefined;
    const toLineOffset = (index: number, at: number): number => at - (stream.starts[index] ?? 0);
    if (rule.unless && this.getSearch(entry, rule.unless)(expandToLines(stream.text, hit, line.flat), 0))
      return undefined;
    let { values } = hit;
    let nearLine: Line | undefined;
    if (rule.near) {
      const nearby = this.findNearestHit(this.getSearch(entry, rule.near), stream.text, hit);
      if (!nearby) return undefined;
      values = { ...nearby.values, ...values };
      nearLine = stream.lines[findFloorIndex(stream.starts, nearby.key)];
    }
    const from = firstLine.order + toLineOffset(first, hit.start);
    const to = lastLine.order + toLineOffset(last, hit.end);
    const identity = line.identity.kind === 'none' ? firstLine.identity : line.identity;

    return {
      rule,
      pack,
      values,
      identity,
      line,
      offset: toLineOffset(key, hit.key),
      lines,
      nearLine,
      from,
      to,
    };
  }

  private findNearestHit(search: Search, whole: string, { start, end }: Hit): Hit | undefined {
    const text = whole.slice(0, end + MAX_NEAR_DISTANCE);
    const getDistance = (other: Hit): number => Math.max(0, other.start - end, start - other.end);
    let best: Hit | undefined;
    for (
      let hit = search(text, Math.max(0, start - MAX_NEAR_DISTANCE));
      hit;
      hit = search(text, hit.end + 1)
    ) {
      if (!best || getDistance(hit) < getDistance(best)) best = hit;
      if (hit.start >= start) break;
    }
    return best;
  }
}

/** In flat text, what would have been the matched lines can only be guessed. */
function expandToLines(text: string, { start, end }: Hit, flat = false): string {
  const margin = flat ? 60 : 400;
  const before = text.slice(Math.max(0, start - margin), start);
  const [after] = text.slice(end, end + margin).split('\n', 1);
  return before.slice(before.lastIndexOf('\n') + 1) + text.slice(start, end) + after;
}
