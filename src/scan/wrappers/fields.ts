/** Splits the start of a line into fields, and finds the pattern that the fields of many lines share. */
import { BLANKS, DIGITS, GROUP, WORD } from './pattern.ts';

/**
 * One letter, so that a sequence of kinds can be matched by a regular expression. `t`: a clock. `d`: a part of a
 * date. `g`: a group in brackets. `p`: `name[pid]:`. `l`: `file:line:`. `n`: `name:`. `f`: the CRI's line flag.
 * `b`: a bar. `w`: any other.
 */
export type FieldKind = 't' | 'd' | 'g' | 'p' | 'l' | 'n' | 'f' | 'b' | 'w';

const DATE_NAME = /^(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b/;
const LEADING_BLANKS = /^(?:[ \t>\0\ufeff]|\x1b\[[\d;]*m)*/;
const FIELD = /^(?:(?:\[[^\]]{1,200}\]|\([^)]{1,200}\)|\{[^}]{1,200}\}):?|[\w./-]+\.\w+:\d+:|[!-~]+)/;

const KINDS: [FieldKind, RegExp][] = [
  ['g', /^(?:\[.*\]|\(.*\)|\{.*\}):?$/],
  ['t', /^(?:[\d/.-]+[T_-])?\d\d?:\d\d:\d\d[\d.,:+Z-]*[:|]?$|^[12]\d{9}(?:\.\d+)?:?$/],
  [
    'd',
    new RegExp(
      `${DATE_NAME.source},?$|^\\d\\d?$|^20\\d\\d:?$|^\\d+[/.-]\\d+[/.-]\\d+,?$|^(?:UTC|[AP]M|[A-Z]{2,3}T|[+-]\\d{4}):?$`,
    ),
  ],
  ['p', /^[\w./@-]+\[[\w.-]+\]:$/],
  ['l', /^(?!\d+:)[\w./-]+:\d+:$/],
  ['n', /^[\w./-]+:$/],
  ['f', /^[FP]$/],
  ['b', /^\|$/],
];

export const getFieldKind = (field: string): FieldKind =>
  KINDS.find(([, pattern]) => pattern.test(field))?.[0] ?? 'w';

export const skipBlanks = (text: string): string => text.replace(LEADING_BLANKS, '');

/** Returns the field at the start of `text`, or the empty string. */
export const readField = (text: string): string => FIELD.exec(text)?.[0] ?? '';

/** The pattern of the fields that differ from `field` only in their numbers, months and weekdays. */
export const toExactPattern = (field: string): string =>
  field
    .replace(DATE_NAME, WORD)
    .replace(/\d+/g, DIGITS)
    .replace(/[ \t]+/g, BLANKS);

/** The pattern of the fields with the punctuation of `field`. */
export function toGeneralPattern(field: string): string {
  if (getFieldKind(field) === 'g') return field.replace(/^(.).*(?=[\])}])/, `$1${GROUP}`);
  return field.replace(/[\w./-]+/g, WORD);
}

/** Returns the most frequent of `values` and its count. */
export function findMode<Value extends string>(values: Value[]): [value: Value | '', count: number] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce<[Value | '', number]>(
    (best, entry) => (entry[1] > best[1] ? entry : best),
    ['', 0],
  );
}
