import type { ProcessIdentity } from '../scan/lexer.ts';

/** One message after repair: a line of the log, or a part of one. */
export interface Line {
  file: number;
  /** From 1. */
  line: number;
  /** The job position of the line's first byte. */
  position: number;
  /** The prefix that a log collector added, which is in neither `raw` nor `text`. */
  wrapper?: string;
  /** The line as it stands in the file, if the scan counted it whole and this is all of it. */
  raw?: string;
  /** Where a part stands in its line. */
  columns?: [start: number, end: number];
  /** With its prefix, without quotes and colours. */
  text: string;
  /** Without its prefix, and with single spaces. */
  body: string;
  identity: ProcessIdentity;
  /** It continues the line before, which a mail program wrapped. */
  wrapped?: boolean;
  /** Its line breaks were lost, so any space may have been one. */
  flat?: boolean;
  /** Set once all lines are known: its index among them, and the length of all bodies before it. */
  index: number;
  order: number;
  /** Lines of one window follow each other without a gap. */
  windowIndex: number;
}

/** Equal for all lines of one process; empty where no prefix names one. */
export function getProcessKey({ rank, host, pid, daemon, kind }: ProcessIdentity): string {
  if (rank !== undefined) return `${rank}`;
  return kind === 'none' ? '' : `${host ?? ''}:${pid ?? daemon ?? kind}`;
}

/** In a mail, what stands outside the quotes of a log is the sender's prose. */
export const isProseBeside = (line: Line, logged: Line): boolean =>
  Boolean(logged.raw?.startsWith('>')) && line.raw?.startsWith('>') === false;
