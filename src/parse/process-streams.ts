/** De-interleaves messages into what each process said, so that a pattern can span one process's lines. */
import { getProcessKey, type Line } from './line.ts';

export interface ProcessStream {
  /** Its lines, then perhaps unprefixed ones that followed them, which may be the rest of their message. */
  lines: Line[];
  /** Lines are joined by `\n`, or by `\v` where a break is not sure: at a wrap, and at each space of flat text. */
  text: string;
  /** Where each line begins in `text`. */
  starts: number[];
  processKey: string;
}

/** A library puts its prefix before the first line of a message only. */
const MAX_TRAILING_LINES = 6;

export function groupByProcess(lines: Line[]): ProcessStream[] {
  const all: Pick<ProcessStream, 'lines' | 'processKey'>[] = [];
  const open = new Map<string, Line[]>();
  let latest: Line[] | undefined;
  let trailing = 0;
  for (const line of lines) {
    if (line.windowIndex !== lines[line.index - 1]?.windowIndex) {
      open.clear();
      latest = undefined;
    }
    const processKey = getProcessKey(line.identity);
    let stream = open.get(processKey);
    if (!stream) {
      open.set(processKey, (stream = []));
      all.push({ lines: stream, processKey });
    }
    stream.push(line);
    if (processKey) [latest, trailing] = [stream, 0];
    else if (trailing++ < MAX_TRAILING_LINES) latest?.push(line);
  }
  return all.map(({ lines: streamLines, processKey }) => {
    const starts: number[] = [];
    let text = '';
    for (const line of streamLines) {
      if (text) text += line.wrapped ? '\v' : '\n';
      starts.push(text.length);
      text += line.flat ? line.body.replaceAll(' ', '\v') : line.body;
    }
    return { lines: streamLines, processKey, text, starts };
  });
}
