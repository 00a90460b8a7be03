/**
 * Learns a file's wrapper: the prefix that Kubernetes, syslog, a CI server or the like put before nearly all lines.
 * The fields that the lines share are read from the left. The wrapper ends at the last one that can end a wrapper.
 */
import type { Lexer } from '../lexer.ts';
import {
  findMode,
  getFieldKind,
  readField,
  skipBlanks,
  toExactPattern,
  toGeneralPattern,
  type FieldKind,
} from './fields.ts';
import { areWholeLines, hasLineStart, losesLiteral, MIN_LINES_FOR_WORDS } from './evidence.ts';
import { learnNumberPattern } from './numbers.ts';
import { BLANKS, MAX_PATTERN_LENGTH } from './pattern.ts';

const MAX_SAMPLE_LINES = 120;
const MAX_SAMPLE_LINE_LENGTH = 500;
const MAX_FIELDS = 12;
/** A named number is the program's own, unless it identifies a process or a time. */
const MEASUREMENT_FIELD = /^(?!pid|tid|ip|rank|ts|time)[a-z]\w*=[-+]?\d/i;
/** Errors of dash, dyld and the kernel start like a wrapper, but the rules need that start. */
const SIGNED_ERROR =
  /^\S+: \d+: .*(?:not found|denied|Syntax error|can't|cannot|Bad )|^dyld\[|\[\d+\]: segfault at /;
const MIN_SHARED_FRACTION = 0.85;

/** The field kinds of time stamps, syslog and CRI headers, tags in brackets, `name |` and `grep -Hn`. */
const STRUCTURED = /^(?:d*td*(?:[wd]?p|wn|wf|b)?|g|wb|l|p)+$/;
/** The rules read these from the message. */
const MESSAGE_FIELD =
  /^\W*(?:error|err|warn(?:ing)?|fatal|critical|severe|srun|forrtl|slurm\w*|pbs\w*|mpi(?:run|exec)\w*)\b(?![./-])|\b(?:rank|task|pe|proc|process)(?:\W{0,3}\d{1,7}\b(?!-)|\W*$)/i;
const LEVEL_FIELD = /^\W*(?:info|debug|notice|trace)\W*$/i;
const FAULT_WORD = /error|fail|fatal|abort|warn/i;
const COUNTER_FIELD = /step|epoch|iter|cycle|batch|%/i;

const decoder = new TextDecoder();

/** A sampled line, and its text after the fields read so far. */
interface Row {
  line: string;
  rest: string;
}

function sampleLines(sample: Uint8Array): string[] {
  const lines = decoder
    .decode(sample)
    .split(/\r?\n/)
    .filter((line) => skipBlanks(line) !== '');
  // A terminal's hard wrap leaves lines without the wrapper, each after one of the maximum length.
  const width = lines.reduce((max, { length }) => Math.max(max, length), 0);
  const starts = lines.filter(
    (line, index) => lines[index - 1]?.length !== width || line.slice(0, 2) === lines[0]?.slice(0, 2),
  );
  // Runs of adjacent lines, since the order of their numbers matters.
  const stride = Math.ceil(starts.length / MAX_SAMPLE_LINES);
  return starts
    .filter((_, index) => (index >> 3) % stride === 0)
    .map((line) => line.slice(0, MAX_SAMPLE_LINE_LENGTH));
}

/** The field that nearly all lines have at one index. */
interface SharedField {
  pattern: string;
  /** Its instances differ only in their numbers. */
  isExact: boolean;
  kind: FieldKind;
  example: string;
}

/** Returns undefined if `fields` are not alike or belong to the message. `kinds` are those of the fields before. */
function findSharedField(fields: string[], kinds: string, minCount: number): SharedField | undefined {
  const [general, generalCount] = findMode(fields.map(toGeneralPattern));
  if (!general || generalCount < minCount) return undefined;
  const [exact, exactCount] = findMode(fields.map(toExactPattern));
  const [example, count] = findMode(fields);
  const isMessage = fields.filter((field) => MESSAGE_FIELD.test(field)).length > fields.length / 2;
  const isCounter = count < minCount && (COUNTER_FIELD.test(example) || MEASUREMENT_FIELD.test(example));
  const isNumberInBrackets = /^[[({][\d\s,/]*[\])}]/.test(example);
  if (isMessage || isCounter || isNumberInBrackets || (!kinds && !/[A-Za-z\d]/.test(example)))
    return undefined;
  const isExact = exactCount >= minCount;
  // A line of another level keeps its level.
  if (LEVEL_FIELD.test(example)) return isExact ? { pattern: exact, isExact, kind: 'w', example } : undefined;
  const [usualKind, kindCount] = findMode(fields.map(getFieldKind));
  // A syslog tag is constant, unlike the first word of a message.
  const kind = kindCount < minCount || (usualKind === 'n' && count < minCount) ? 'w' : usualKind || 'w';
  // Pods, hosts and streams that the sample lacks may follow later in the file.
  const mayVary = kind === 'g' ? /[/=]/.test(example) : /td*w?$/.test(kinds) || kind === 'l';
  return { pattern: isExact && !mayVary ? exact : general, isExact, kind, example };
}

/** Whether the next field of most `rows` names the process that printed the line. */
function isAtIdentity(lexer: Lexer, rows: Row[], { kind, example }: SharedField): boolean {
  const kinds = rows.map(({ rest }) => lexer.readPrefix(rest).kind).filter((each) => each !== 'none');
  if (kind === 't' || kinds.length <= rows.length / 2) return false;
  const own = lexer.readPrefix(example);
  if (own.time && own.kind === 'none') return false;
  // One `[host:pid]` before the lines of other processes is that of the script that passed them on.
  const rests = rows.flatMap(({ rest }) =>
    rest.startsWith(example) ? skipBlanks(rest.slice(example.length)) : [],
  );
  const isRelay = own.kind === 'process' && rests.length === rows.length;
  return !(isRelay && (hasLineStart(lexer, rests) || rests.some((rest) => /^(?:\d+: |[-=]{20})/.test(rest))));
}

const isTableRow = (fields: SharedField[], rests: string[]): boolean =>
  /^[\d.eE+-]+$/.test(fields.at(-2)?.example ?? '') || rests.every((rest) => rest.includes('|'));

/** `fields` are those read so far. `before` has the text from the end of the wrapper found so far, `after` from here. */
function mayEndWrapper(
  lexer: Lexer,
  fields: SharedField[],
  pendingCount: number,
  before: Row[],
  after: Row[],
): boolean {
  const kinds = fields.map(({ kind }) => kind).join('');
  const pending = fields.slice(-pendingCount);
  const examples = pending.map(({ example }) => example);
  const last = examples.at(-1) ?? '';
  const rests = after.map(({ rest }) => rest);
  if (!rests.some(Boolean) || (last === '|' && isTableRow(fields, rests))) return false;
  const isStructured = STRUCTURED.test(kinds);
  if (isStructured && (/[tpfl]$/.test(kinds) || (kinds.endsWith('g') && /[/=]/.test(last)))) return true;
  if (examples.some((example) => FAULT_WORD.test(example))) return false;
  // Plain words start a sentence, and plain numbers a row of a table.
  const text = fields.map(({ example }) => example).join('');
  const isNameLike =
    /[^A-Za-z]/.test(text) &&
    (/[A-Za-z]/.test(text) || /[tgn]/.test(kinds)) &&
    !/^\d[\d.,;eE+-]*$/.test(last) &&
    pending.every(({ isExact }) => isExact);
  const isConfirmed = areWholeLines(lexer, rests, last);
  if (!isStructured && !(isNameLike && isConfirmed)) return false;
  // A name such as `mpi-launcher` may contain a literal, but a wrapper cuts none in two.
  const parts = isConfirmed || rests.length >= MIN_LINES_FOR_WORDS ? [...examples, ...rests] : rests;
  const retainedLines = new Set(after.map(({ line }) => line));
  return !losesLiteral(
    lexer,
    before.flatMap(({ line, rest }) => (retainedLines.has(line) ? rest : [])),
    parts,
  );
}

function learnFields(lexer: Lexer, lines: string[]): { pattern: string; rows: Row[] } {
  const minCount = MIN_SHARED_FRACTION * lines.length;
  const fields: SharedField[] = [];
  let rows = lines.map((line) => ({ line, rest: skipBlanks(line) }));
  let result = { pattern: '', rows };
  let pendingCount = 0;
  let pattern = '';
  while (fields.length < MAX_FIELDS) {
    const kinds = fields.map(({ kind }) => kind).join('');
    const field = findSharedField(
      rows.map(({ rest }) => readField(rest)),
      kinds,
      minCount,
    );
    if (!field || isAtIdentity(lexer, rows, field)) break;
    pattern += BLANKS + field.pattern;
    if (pattern.length > MAX_PATTERN_LENGTH) break;
    rows = rows.flatMap(({ line }) => {
      const length = lexer.measureWrapper(line, pattern);
      return length > 0 ? { line, rest: skipBlanks(line.slice(length)) } : [];
    });
    if (rows.length < minCount) break;
    fields.push(field);
    if (mayEndWrapper(lexer, fields, ++pendingCount, result.rows, rows))
      [result, pendingCount] = [{ pattern, rows }, 0];
    // Only a host, a stream or a service varies freely.
    else if (!field.isExact && !/(?:td*[wd]?|^w|d)$/.test(kinds + field.kind)) break;
  }
  return result;
}

/** Returns `Source.wrapper` for the file that starts with `sample`. The lexer must hold the rules' literals. */
export function learnWrapper(lexer: Lexer, sample: Uint8Array): string | undefined {
  const lines = sampleLines(sample);
  // In a system log, the header's host is where the event happened.
  if (lines.length === 0 || lines.some((line) => /:\d\d\S* \S+ kernel: /.test(line))) return undefined;
  if (lines.every((line) => SIGNED_ERROR.test(line))) return undefined;
  const { pattern, rows } = learnFields(lexer, lines);
  const numberPattern = learnNumberPattern(rows.map(({ rest }) => rest).filter(Boolean));
  if (numberPattern) return (pattern + numberPattern).slice(0, MAX_PATTERN_LENGTH);
  const isKnownPrefix = ({ line, rest }: Row): boolean => {
    const { length, kind } = lexer.readPrefix(`${line.slice(0, line.length - rest.length)} `);
    return kind === 'none' && length >= line.length - rest.length;
  };
  return pattern && !rows.every(isKnownPrefix) ? pattern : undefined;
}
