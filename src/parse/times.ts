/** Reads time stamps and compares them. */
import type { Line } from './line.ts';

export interface LineTime {
  /**
   * Since 1970 if `hasYear`; otherwise in PLACEHOLDER_YEAR if `hasDate`, or since midnight. A stamp without a zone
   * is read as UTC, so that the result does not depend on the reader's machine.
   */
  milliseconds: number;
  hasDate: boolean;
  hasYear: boolean;
  hasZone: boolean;
}

/** A leap year, so that 29 February is valid. */
const PLACEHOLDER_YEAR = 2000;
const DAY_MS = 86_400_000;
/** A stamp that starts later in the body is a value in the message. */
const MAX_BODY_OFFSET = 48;
const MAX_STAMP_LENGTH = 48;
/** Of two bare clocks this close across midnight, the one before midnight is the earlier. */
const MAX_CLOCK_SKEW_MS = 3_600_000;

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const MONTH = `(?<monthName>${MONTHS.join('|')})[a-z]*`;
const CLOCK = String.raw`(?<hour>\d\d?):(?<minute>[0-5]\d):(?<second>[0-6]\d(?:[.,]\d+)?)(?![\d])(?: (?<meridiem>[AP]M)\b)?`;
const OFFSET = String.raw`(?:Z|UTC|GMT)?[+-](?:0\d|1[0-4])(?::?[0-5]\d)?(?![\d.:])|(?:Z|UTC|GMT)\b`;
/** An abbreviation such as CST is ambiguous, so it counts as no zone. */
const ZONE = String.raw`(?: ?(?<zone>${OFFSET})| [A-Z]{1,4}T\b)?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;

const DATED_FORMATS = [
  // ISO 8601
  String.raw`(?<!\d)${YEAR}[-/](?<month>\d\d)[-/](?<day>\d\d)(?:[T_-]|, | +)${CLOCK}${ZONE}`,
  // RFC 2822, and `date` in most locales
  String.raw`\b(?<day>\d\d?)[ -]${MONTH}[ -]${YEAR},? +${CLOCK}${ZONE}`,
  String.raw`\b${MONTH} +(?<day>\d\d?),? ${YEAR},? +${CLOCK}${ZONE}`,
  // ctime, `date` and syslog
  String.raw`\b${MONTH} +(?<day>\d\d?) +${CLOCK}${ZONE}(?: ${YEAR}\b(?![:.]\S))?`,
  String.raw`\b(?<day>\d\d?) ${MONTH} +${CLOCK}${ZONE} ${YEAR}\b`,
  // glog; PyTorch omits the month's leading zero
  String.raw`\b[IWEF]${YEAR}?(?<month>\d\d?)(?<day>\d\d) ${CLOCK}`,
  String.raw`(?:^|\[ *|\b(?:ts|timestamp)"?[=:] ?)(?<epoch>[12]\d{9}(?:\.\d+)?)(?=[\]:, ]|$)`,
].map((source) => new RegExp(source));
/** Only at the start: after a word, as in `elapsed 00:10:02`, it is usually a duration. */
const BARE_CLOCK = new RegExp(String.raw`^[\s[(]*${CLOCK}`);
const MAY_HAVE_STAMP = /\d:\d\d:\d\d|\d{10}/;

function parseZoneOffsetMs(zone = ''): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

function convertFields(fields: Record<string, string | undefined>): LineTime | undefined {
  const { epoch, year, monthName, day, minute, second = '', meridiem, zone } = fields;
  if (epoch) return { milliseconds: Number(epoch) * 1000, hasDate: true, hasYear: true, hasZone: true };
  const hour = meridiem ? (Number(fields.hour) % 12) + (meridiem === 'PM' ? 12 : 0) : Number(fields.hour);
  const month = monthName ? MONTHS.indexOf(monthName) : Number(fields.month) - 1;
  const midnight = day ? Date.UTC(Number(year ?? PLACEHOLDER_YEAR), month, Number(day)) : 0;
  if (hour > 23 || (day && new Date(midnight).getUTCMonth() !== month)) return undefined;
  const seconds = (hour * 60 + Number(minute)) * 60 + Number(second.replace(',', '.'));
  return {
    milliseconds: midnight + Math.round(seconds * 1000) - parseZoneOffsetMs(zone),
    hasDate: day !== undefined,
    hasYear: year !== undefined,
    hasZone: zone !== undefined,
  };
}

/** Returns the first stamp in `text` that starts at or before `maxOffset`. */
export function parseStamp(text: string, maxOffset = text.length): LineTime | undefined {
  const head = text.slice(0, maxOffset + MAX_STAMP_LENGTH);
  if (!MAY_HAVE_STAMP.test(head)) return undefined;
  let first = BARE_CLOCK.exec(head);
  for (const format of DATED_FORMATS) {
    const match = format.exec(head);
    if (match && match.index <= maxOffset && match.index < (first?.index ?? Infinity)) first = match;
  }
  return first?.groups && convertFields(first.groups);
}

/** Returns the milliseconds since 1970 of a `stamp` that includes a year. */
export function parseTime(stamp: string): number | undefined {
  const time = parseStamp(stamp);
  return time?.hasYear ? time.milliseconds : undefined;
}

/** The outermost stamp wins, since one clock wrote it for all lines of the file. */
export function parseLineTime({
  wrapper = '',
  identity,
  text,
  body,
}: Pick<Line, 'wrapper' | 'identity' | 'text' | 'body'>): LineTime | undefined {
  // A zone after a space is not part of the prefix.
  const prefixStamp = identity.time ? text.slice(text.indexOf(identity.time)) : '';
  return (
    parseStamp(wrapper) ??
    parseStamp(/\d\d:\d\d:\d\d\S*/.exec(wrapper)?.[0] ?? '') ??
    parseStamp(prefixStamp, 'Mon '.length) ??
    parseStamp(body, MAX_BODY_OFFSET)
  );
}

/** Moves `time` to the year in which it is nearest to `reference`, both in milliseconds. */
export function moveToNearestYear(time: number, reference: number): number {
  const year = new Date(reference).getUTCFullYear();
  return [year - 1, year, year + 1]
    .map((candidate) => new Date(time).setUTCFullYear(candidate))
    .reduce((a, b) => (Math.abs(a - reference) <= Math.abs(b - reference) ? a : b));
}

/**
 * Returns the seconds from `from` to `to`, negative if `to` is earlier, or undefined if they are not comparable: only
 * one has a zone, or only one has a date. Two bare clocks are taken to be less than a day apart.
 */
export function getElapsedSeconds(from: LineTime | undefined, to: LineTime | undefined): number | undefined {
  if (!from || from.hasZone !== to?.hasZone || from.hasDate !== to.hasDate) return undefined;
  let [start, end] = [from.milliseconds, to.milliseconds];
  if (!from.hasDate) {
    if (end - start > DAY_MS - MAX_CLOCK_SKEW_MS) start += DAY_MS;
    else if (start - end > DAY_MS / 2) end += DAY_MS;
  } else if (!to.hasYear) end = moveToNearestYear(end, start);
  else if (!from.hasYear) start = moveToNearestYear(start, end);
  return (end - start) / 1000;
}
