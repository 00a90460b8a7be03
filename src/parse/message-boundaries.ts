/** Finds where, within one line, a further message begins. */
import type { Lexer } from '../scan/lexer.ts';

const MESSAGE_START =
  /\r(?!\0*$)|\[(?=[[\w])|(?:MPICH ERROR|Rank \d+) \[|(?<![\w/])(?:srun|slurmstepd|forrtl|mpiexec): |(?<![-=])(?:-{40,}|={40,})/g;
/** Every match of MESSAGE_START contains one of these. Most lines have none. */
const MESSAGE_START_KEYWORD = /[\r[]|(?:srun|slurmstepd|forrtl|mpiexec): |-{40}|={40}/;
const LABELS = [
  /(?<= )(?<!(?:tasks?|[Rr]ank|line|node|[Ss]ignal|code|of|at|[=:]) )\d{1,6}: /g,
  /(?<= )\[\d{1,6}\](?=[ A-Z])/g,
];
const MIN_LABELS = 4;
const ADDRESS = /^[\d.]+$/;

/** Returns how much of the text at `at` to pass over if a message begins there. */
function measureMessageStart(lexer: Lexer, text: string, at: number, opening: string): number {
  if (!opening.endsWith('[')) return opening.length;
  // A name in brackets or after a dash is quoted by a message.
  if (/[(\-=]/.test(text.charAt(at - 1))) return 0;
  const { length, embedded, kind, host, rank } = lexer.readPrefix(text, at);
  if (embedded) return host && ADDRESS.test(host) ? 0 : length;
  const isProcessName = kind !== 'none' && (rank === undefined || text.slice(at, at + length).includes(','));
  return isProcessName && /\]\[$/.test(text.slice(at + length - 1, at + length + 1)) ? length : 0;
}

/** Offsets past the line's own prefix, ascending. Rank labels count only in a flattened line that is full of them. */
export function findMessageBoundaries(lexer: Lexer, text: string, from: number, flat: boolean): number[] {
  const boundaries: number[] = [];
  if (!flat && !MESSAGE_START_KEYWORD.test(text.slice(from))) return boundaries;
  MESSAGE_START.lastIndex = from;
  for (let found = MESSAGE_START.exec(text); found; found = MESSAGE_START.exec(text)) {
    const [opening] = found;
    const isSeparator = opening.length >= 40;
    if ((isSeparator && !flat) || (found.index === from && !isSeparator)) continue;
    const length = measureMessageStart(lexer, text, found.index, opening);
    if (length === 0) continue;
    if (found.index > from) boundaries.push(found.index);
    if (isSeparator) boundaries.push(found.index + length);
    MESSAGE_START.lastIndex = found.index + length;
  }
  for (const label of flat ? LABELS : []) {
    const starts = Array.from(text.matchAll(label), ({ index }) => index).filter(
      // After `[host:pid]`, a bracketed number is a stack frame.
      (index) => index > from && text[index - 2] !== ']',
    );
    if (starts.length >= MIN_LABELS) for (const start of starts) boundaries.push(start);
  }
  return boundaries.sort((a, b) => a - b);
}
