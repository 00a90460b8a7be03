/** Puts together messages that were broken apart, by a mail program or by other ranks' writes. */
import type { Line } from './line.ts';

const MIN_WRAP_WIDTH = 60;
const DEFAULT_WRAP_WIDTH = 72;
const MAX_WRAP_WIDTH = 80;

/** The width at which the text was wrapped, if hardly a line that could have been broken is longer. */
function detectWrapWidth(lines: Line[]): number | undefined {
  let width = 0;
  let tooLong = 0;
  for (const { text } of lines) {
    if (!text.includes(' ') || text.indexOf(' ', 1) > MIN_WRAP_WIDTH) continue;
    if (text.length > MAX_WRAP_WIDTH) tooLong++;
    else width = Math.max(width, text.length);
  }
  return width >= MIN_WRAP_WIDTH && tooLong <= lines.length / 100 ? width : undefined;
}

/** A line without a prefix continues the one before if its first word would not have fitted there. */
export function markWrappedLines(lines: Line[]): void {
  const width = detectWrapWidth(lines);
  if (width === undefined) return;
  const continuations = lines.flatMap((line, index) => {
    const previous = lines[index - 1];
    if (previous?.line !== line.line - 1 || line.identity.kind !== 'none' || line.identity.time) return [];
    const firstWord = /^\s*\S*/.exec(line.text)?.[0] ?? '';
    const isSeparator = /^\W{20}/.test(line.text) || /^\W{20}/.test(previous.text);
    const wouldFit = previous.text.length + 1 + firstWord.length <= Math.min(width, DEFAULT_WRAP_WIDTH);
    return isSeparator || wouldFit ? [] : [{ line, previous }];
  });
  // Among many labelled lines of one width, a stray unlabelled one is someone else's.
  const inherits = continuations.length >= lines.length / 20;
  for (const { line, previous } of continuations) {
    line.wrapped = true;
    if (inherits) line.identity = { ...previous.identity, length: 0 };
  }
}

/** Open MPI's transports print a completion error in three writes, so those of several ranks interleave. */
const FRAGMENTS = [/\] ?from \S+/, /^to: \S/, /^error polling/];
const FRAGMENT_START = / (?=to: \S|error polling)/;

/** Hands each later piece to the oldest message that still lacks one of its kind. */
export function regroupFragments(lines: Line[]): Line[] {
  const open: { line: Line; fragmentCount: number }[] = [];
  return lines.filter((line) => {
    const opens = line.identity.rank !== undefined && FRAGMENTS[0]?.test(line.body);
    if (!opens && open.length === 0) return true;
    const parts = line.body.split(FRAGMENT_START);
    const own: string[] = [];
    if (opens) open.push({ line, fragmentCount: 1 });
    const prefix = line.text.slice(0, line.identity.length);
    for (const part of parts) {
      const kind = FRAGMENTS.findIndex((fragment) => fragment.test(part));
      const waiting = kind > 0 ? open.find(({ fragmentCount }) => fragmentCount === kind) : undefined;
      if (waiting) waiting.fragmentCount++;
      if (!waiting || waiting.line === line) own.push(part);
      else {
        waiting.line.body += ` ${part}`;
        waiting.line.text += ` ${part}`;
      }
    }
    while (open[0] && (open[0].fragmentCount === FRAGMENTS.length || open[0].line.line < line.line - 20))
      open.shift();
    if (own.length < parts.length) {
      line.body = own.join(' ');
      line.text = prefix + line.body;
    }
    return line.body !== '';
  });
}
