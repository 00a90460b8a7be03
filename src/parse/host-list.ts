/** Host lists in Slurm's notation: `cn[001-128,130],login1`. */
import { formatRanges, toRanges } from './number-ranges.ts';

const isAddress = (host: string): boolean => /^[\d.]+$/.test(host);

/** The name without its domain, which is what schedulers take. */
export function stripDomain(host: string): string {
  const dot = host.indexOf('.');
  return dot < 0 || isAddress(host) ? host : host.slice(0, dot);
}

/** One log mixes short, full and upper-case names of one host. */
export const getHostKey = (host: string): string => stripDomain(host).toLowerCase();

interface HostPattern {
  stem: string;
  suffix: string;
  numbers: string[];
}

function foldPattern({ stem, suffix, numbers }: HostPattern): string {
  if (numbers.length === 1) return `${stem}${numbers[0]}${suffix}`;
  // `100` continues `099`, but `10` stays unpadded after `9`.
  const paddedWidths = new Set(numbers.filter((digits) => /^0\d/.test(digits)).map(({ length }) => length));
  const byWidth = new Map<number, number[]>();
  for (const digits of numbers) {
    const width = paddedWidths.has(digits.length) ? digits.length : 0;
    if (!byWidth.has(width)) byWidth.set(width, []);
    byWidth.get(width)?.push(Number(digits));
  }
  const lists = [...byWidth]
    .sort(([a], [b]) => a - b)
    .map(([width, members]) => formatRanges(toRanges(members), width));
  return `${stem}[${lists.join(',')}]${suffix}`;
}

/** Folds on the last number of each short name. */
export function foldHosts(hosts: Iterable<string>): string {
  const patterns = new Map<string, HostPattern>();
  const single: string[] = [];
  for (const host of new Set(hosts)) {
    const [, stem, digits, suffix] =
      (!isAddress(host) && /^([^.]*[^.\d]|)(\d{1,15})([^.\d]*(?:\..*)?)$/.exec(host)) || [];
    if (stem === undefined || digits === undefined || suffix === undefined) single.push(host);
    else {
      const key = `${stem}[${suffix}`;
      let pattern = patterns.get(key);
      if (!pattern) patterns.set(key, (pattern = { stem, suffix, numbers: [] }));
      pattern.numbers.push(digits);
    }
  }
  return [...single, ...Array.from(patterns.values(), foldPattern)].sort().join(',');
}

/** A list that a scheduler accepts: short node names, no addresses, and no text after a bracket. */
export function formatNodeList(hosts: string[]): string {
  const names = [
    ...new Set(hosts.filter((host) => !isAddress(host) && !host.includes(':')).map(stripDomain)),
  ];
  const hasSuffix = (name: string): boolean => !/\d$/.test(name);
  const folded = foldHosts(names.filter((name) => !hasSuffix(name)));
  return [folded, ...names.filter(hasSuffix).sort()].filter(Boolean).join(',');
}

/** Each bracket is a level of recursion, and no real list has this many. */
const MAX_BRACKETS = 8;

function* unfoldEntry(entry: string): Generator<string> {
  const [, stem, list, rest] = /^([^[]*)\[([\d,-]+)\](.*)$/.exec(entry) ?? [];
  if (list === undefined) {
    yield entry;
    return;
  }
  for (const [, first = '', last] of list.matchAll(/(\d{1,15})(?:-(\d{1,15}))?/g)) {
    for (let number = Number(first); number <= Number(last ?? first); number++) {
      let empty = true;
      for (const tail of unfoldEntry(rest ?? '')) {
        empty = false;
        yield `${stem}${String(number).padStart(first.length, '0')}${tail}`;
      }
      if (empty) return;
    }
  }
}

/** The first `limit` hosts of a list, so that `n[0-999999999]` costs no more than its limit. */
export function unfoldHosts(list: string, limit: number): string[] {
  const hosts: string[] = [];
  for (const [entry] of list.matchAll(/(?:\[[\d,-]*\]|[^,\s])+/g)) {
    for (const host of entry.split('[').length > MAX_BRACKETS + 1 ? [entry] : unfoldEntry(entry)) {
      if (hosts.length >= limit) return hosts;
      hosts.push(host);
    }
  }
  return hosts;
}
