/** Splits a message into its constant text and its labelled numbers. */
import { parseDuration } from '../../parse/durations.ts';
import { PROGRESS_FORMATS } from '../../rules/progress/programs.ts';
import { classifyLabel, getUnitFactor, normalizeLabel, type FieldRole } from '../../rules/progress/roles.ts';

export interface Field {
  label: string;
  role: FieldRole;
  /** Converts to seconds or bytes where the label holds the unit, as in `time (ms)`. */
  factor: number;
}

export interface ParsedMessage {
  /** Equal for messages that differ only in their numbers. */
  key: string;
  values: number[];
  /** Describing the fields is slow, and needed once per key. */
  getFields(): Field[];
  /** The message consists of numbers, so its labels are in a table header. */
  isRow: boolean;
}

const MAX_FIELDS = 32;
const MAX_LABEL_WORDS = 5;
const UNIT = String.raw`[kmgt]i?b(?:ytes)?(?:/s)?|(?:it|steps|[a-z]+)/s(?:ec)?|m?s/(?:it|step)|[mu]s|msec|secs?|seconds|min|s`;
/** Dates, clocks, addresses and paths come first, so that their digits are not read as numbers. */
const TOKEN = new RegExp(
  String.raw`(?=[-+.\d/*]|nan|inf)(?:\d{4}[-/]\d\d[-/]\d\d|\d+:\d\d:\d\d(?:[.,]\d+)?|0x[\da-f]+|(?<![\w)\]])/[a-z][\w./-]*|` +
    String.raw`(?<![\w.])([-+]?(?:1\.#(?:q?nan|in[df])0*|\d\.\d+[-+]\d{3}(?![\d.])|(?:\d{1,3}(?:,\d{3})+(?![\d,])|\d+)(?:\.\d*)?(?:[ed][-+]?\d+)?|\.\d+(?:[ed][-+]?\d+)?|(?:nan(?:\(\w{0,8}\))?|inf(?:inity)?)(?![a-z_]))|\*{6,})(?: ?(${UNIT})(?![\w=/]))?)`,
  'gi',
);
const LABEL_UNIT = /[([_ ](m?s|sec|[kmgt]i?b)[)\]]?\W*$/i;
const ANY_FORMAT = new RegExp(
  PROGRESS_FORMATS.map(({ pattern }) => pattern.source.replace(/\(\?<\w+>/g, '(?:')).join('|'),
);

/** NaN stands for every value that is not finite, including Fortran's overflowed `******`. */
function parseNumber(text: string): number {
  let value = Number(text);
  // Fortran writes an exponent with a `D`, or with no letter if it has three digits.
  if (Number.isNaN(value))
    value = parseDuration(text) ?? Number(text.replaceAll(',', '').replace(/d|(?<=\d)(?=[-+])/i, 'e'));
  return Number.isFinite(value) ? value : NaN;
}

export function createField(precedingText: string, unit = ''): Field {
  const segment =
    precedingText
      .replace(/[\s=:#'"<([]+$/, '')
      .split(/[,;{]|\| | \||: | - |\] /)
      .at(-1) ?? '';
  const label = segment
    .replace(/^[^\p{L}|]+|['"]/gu, '')
    .split(' ')
    .slice(-MAX_LABEL_WORDS)
    .join(' ')
    .slice(-60);
  const labelUnit = unit ? '' : (LABEL_UNIT.exec(label)?.[1]?.toLowerCase() ?? '');
  // `tokens/s` and `tokens per s` are rates, and no unit of time.
  const ownUnit = /per \w+$/.test(label) ? '' : labelUnit;
  const words = normalizeLabel(ownUnit ? label.replace(LABEL_UNIT, '') : label);
  return { label, role: classifyLabel(words, unit || ownUnit), factor: getUnitFactor(ownUnit) ?? 1 };
}

function parseKnownFormat(body: string): ParsedMessage | undefined {
  for (const [index, { pattern, fields }] of PROGRESS_FORMATS.entries()) {
    const groups = pattern.exec(body)?.groups;
    if (!groups) continue;
    const name = groups.name?.trim() ?? '';
    return {
      key: `${index}\0${name.replace(/\d+/g, '')}\0${groups.total ?? ''}`,
      values: Object.keys(fields).map((group) => parseNumber(groups[group] ?? '')),
      getFields: () =>
        Object.values(fields).map(([label, role]) => ({ label: `${name} ${label}`.trim(), role, factor: 1 })),
      isRow: false,
    };
  }
  return undefined;
}

export function parseFields(body: string): ParsedMessage | undefined {
  if (ANY_FORMAT.test(body)) return parseKnownFormat(body);
  const values: number[] = [];
  const texts: string[] = [];
  const units: string[] = [];
  let text = '';
  let end = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(body); match && values.length < MAX_FIELDS; match = TOKEN.exec(body)) {
    text += body.slice(end, match.index);
    end = TOKEN.lastIndex;
    const number = match[1];
    // A line of asterisks is a decoration unless it follows a number or a label.
    if (number === undefined || (number[0] === '*' && values.length === 0 && !/[=:] ?$/.test(text))) continue;
    const unit = match[2]?.toLowerCase() ?? '';
    values.push(parseNumber(number) * ((unit && getUnitFactor(unit)) || 1));
    texts.push(text);
    units.push(unit);
    text = '';
  }
  if (values.length === 0) return undefined;
  const key = `${texts.join('\0')}\0${text}${values.length < MAX_FIELDS ? body.slice(end) : ''}`.replace(
    /[ \d]+/g,
    '',
  );
  const getFields = (): Field[] => {
    const fields = texts.map((precedingText, index) => {
      // In `512 MB used`, the label follows the value.
      const followingWords = /^ [a-z ]+/i.exec(texts[index + 1] ?? body.slice(end))?.[0] ?? '';
      const isLabelledAfter = !/\p{L}/u.test(precedingText) || followingWords.startsWith(' of memory');
      return createField((units[index] && isLabelledAfter && followingWords) || precedingText, units[index]);
    });
    return fields.map((field, index) =>
      (fields[index - 1]?.role === 'step' || (index === 1 && !fields[0]?.label)) &&
      /^ ?(?:\/|of|out of) ?$/.test(texts[index] ?? '')
        ? { ...field, role: 'total' }
        : field,
    );
  };
  return { key, values, getFields, isRow: values.length > 1 && /^[\0|,;]*$/.test(key) };
}
