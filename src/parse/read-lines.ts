/** Turns the windows that the scan kept into repaired messages. */
import { PIECE } from '../scan/lexer.ts';
import { MAX_FILE_BYTES } from '../input/source.ts';
import { NO_IDENTITY, type Lexer } from '../scan/lexer.ts';
import { getFileIndex } from '../scan/plan.ts';
import type { FileStats, ScanResult } from '../scan/scan-result.ts';
import { NARROW_CONTEXT, type Window } from '../scan/windows.ts';
import { groupBy } from '../model/collections.ts';
import { LAUNCHER_MESSAGE } from '../scan/wrappers/numbers.ts';
import { removeWrapper } from '../scan/wrappers/pattern.ts';
import { HardWrapDetector } from './hard-wraps.ts';
import { blankDecorations, blankInnerQuotes, collapseWhitespace, removeBlanks } from './clean.ts';
import { translateMessage } from './locales.ts';
import { findMessageBoundaries } from './message-boundaries.ts';
import type { Line } from './line.ts';
import { markWrappedLines, regroupFragments } from './rejoin.ts';

/** A line this long is taken as flattened if it is nearly the whole file, or holds several messages. */
const MIN_FLAT_LENGTH_IN_SHORT_FILE = 160;
const MIN_FLAT_LENGTH = 400;

/** A number and a colon, perhaps behind a time stamp. */
const LABEL = /^(?:[^a-z]{10,40}? )?\s*(\d+): /;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

type LineOrigin = Pick<Line, 'file' | 'line' | 'position' | 'windowIndex'>;

export function parseMessage(lexer: Lexer, blanked: string): Pick<Line, 'text' | 'body' | 'identity'> {
  const text = removeBlanks(blanked).replace(/^\r/, '').trimEnd();
  const identity = lexer.readPrefix(text);
  return { text, body: translateMessage(collapseWhitespace(text.slice(identity.length))), identity };
}

export function splitLine(
  lexer: Lexer,
  raw: string,
  origin: LineOrigin,
  inShortFile: boolean,
  output: Line[],
): void {
  let text = blankDecorations(raw);
  const whole = parseMessage(lexer, text);
  const from = text.includes('\0') ? lexer.readPrefix(text).length : whole.identity.length;
  let boundaries = findMessageBoundaries(lexer, text, from, false);
  const unquoted = text.length > MIN_FLAT_LENGTH_IN_SHORT_FILE ? blankInnerQuotes(text) : text;
  const isRedrawn = text.trimEnd().includes('\r');
  const flat =
    (inShortFile && text.length > MIN_FLAT_LENGTH_IN_SHORT_FILE && !isRedrawn) ||
    (text.length > MIN_FLAT_LENGTH && (unquoted !== text || (boundaries.length > 1 && !isRedrawn)));
  if (flat) boundaries = findMessageBoundaries(lexer, (text = unquoted), from, true);
  const { file, line, position, windowIndex } = origin;
  if (boundaries.length === 0 && !flat) {
    const { body, identity } = whole;
    if (body)
      output.push({
        file,
        line,
        position,
        windowIndex,
        raw: raw.length < PIECE ? raw : undefined,
        text: whole.text,
        body,
        identity,
        index: 0,
        order: 0,
      });
    return;
  }
  [0, ...boundaries].forEach((start, part) => {
    const end = boundaries[part] ?? text.length;
    const message = parseMessage(lexer, text.slice(start, end));
    if (message.body) output.push({ ...origin, ...message, columns: [start, end], flat, index: 0, order: 0 });
  });
}

/** A line of the file, as it stands there. */
interface FileLine {
  raw: string;
  origin: LineOrigin;
}

function splitWindow(window: Window, fileResult: FileStats, windowIndex: number): FileLine[] {
  const { terminator } = fileResult.index;
  const raws = decoder.decode(window.bytes).split(String.fromCharCode(terminator));
  const offset = window.position % MAX_FILE_BYTES;
  const file = getFileIndex(window.position);
  let nextStart = 0;
  return raws.flatMap((raw, index) => {
    // The stump of a line at a window's edge is left out, unless the window was cut for that very line.
    const isTruncated =
      (index === 0 && offset > 0 && raw.length < NARROW_CONTEXT[0] / 2) ||
      (index === raws.length - 1 &&
        offset + window.bytes.length < fileResult.bytes &&
        raw.length < NARROW_CONTEXT[1] / 2);
    const origin = {
      file,
      line: window.line + index + 1,
      position: window.position + nextStart,
      windowIndex,
    };
    // Decoding changes lengths, so the next line's position is found in the bytes.
    nextStart = window.bytes.indexOf(terminator, nextStart) + 1;
    return isTruncated ? [] : { raw, origin };
  });
}

function parseWindow(
  lexer: Lexer,
  fileLines: FileLine[],
  fileResult: FileStats,
  hardWraps: HardWrapDetector,
): Line[] {
  const lines: Line[] = [];
  for (let index = 0; index < fileLines.length; index++) {
    const { raw, origin } = fileLines[index] as FileLine;
    const firstIndex = index;
    let [joined, last] = ['', raw];
    for (let next = fileLines[index + 1]; next; next = fileLines[++index + 1]) {
      if (!hardWraps.isContinued((fileLines[index] as FileLine).raw, next.raw)) break;
      [joined, last] = [joined + last.replace(/\r$/, ''), next.raw.slice(hardWraps.indentLength)];
    }
    const { wrapper, text } = removeWrapper(lexer, joined + last, fileResult.wrapper);
    const firstOutputIndex = lines.length;
    if (text) splitLine(lexer, text, origin, fileResult.lines <= 3 && !joined, lines);
    if (!wrapper && index === firstIndex) continue;
    const shift = joined.length + last.length - text.length;
    for (const line of lines.slice(firstOutputIndex)) {
      line.wrapper = wrapper;
      line.columns &&= [line.columns[0] + shift, line.columns[1] + shift];
      // The scan counted the first part of a wrapped line.
      if (joined) line.raw &&= removeWrapper(lexer, raw, fileResult.wrapper).text;
    }
  }
  if (!hardWraps.isWrapped) markWrappedLines(lines);
  return regroupFragments(lines);
}

/** CTest puts the test's number before each line, just as srun puts the rank. */
function dropForeignLabels(lexer: Lexer, lines: Line[]): void {
  const matchLabel = ({ text, identity }: Line): RegExpExecArray | null =>
    identity.kind === 'none' ? null : LABEL.exec(text);
  const foreign = new Set<string | undefined>();
  for (const line of lines) {
    const label = matchLabel(line);
    if (label && LAUNCHER_MESSAGE.test(line.text.slice(label[0].length))) foreign.add(label[1]);
  }
  for (const line of foreign.size > 0 ? lines : []) {
    const label = matchLabel(line);
    if (label && foreign.has(label[1]))
      Object.assign(line, parseMessage(lexer, line.text.slice(label[0].length)), { raw: undefined });
    else if (line.wrapped && foreign.has(`${line.identity.rank}`)) line.identity = NO_IDENTITY;
  }
}

export function parseLines(lexer: Lexer, { windows, files }: ScanResult): Line[] {
  const windowsByFile = groupBy([...windows.entries()], ([, { position }]) => getFileIndex(position));
  const lines = [...windowsByFile].flatMap(([fileIndex, fileWindows]) => {
    const file = files[fileIndex];
    if (!file) return [];
    const linesByWindow = fileWindows.map(([index, window]) => splitWindow(window, file, index));
    const raws = linesByWindow.flatMap((fileLines) => [...fileLines.map(({ raw }) => raw), '']);
    const hardWraps = new HardWrapDetector(lexer, raws, file.wrapper);
    return linesByWindow.flatMap((fileLines) => parseWindow(lexer, fileLines, file, hardWraps));
  });
  dropForeignLabels(lexer, lines);
  let order = 0;
  lines.forEach((line, index) => {
    line.index = index;
    line.order = order;
    order += line.body.length + 1;
  });
  return lines;
}
