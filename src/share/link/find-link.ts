/** Decides whether a text that contains a link is a message about that link or a log. */
import { containsLink, findFragment } from './codec.ts';

/** A text of more lines, with no sign of being a mail, is presumed to be a log. */
const MAX_MESSAGE_LINES = 40;

/** A link at the very start counts even if it is cut within its header. */
const LEADING_LINK = /^[\s>]{0,100}<?(?:(?:https?|file):(?:[^\s#]|\r?\n(?:> ?)*){0,500})?#r=/;
const MAIL_LINE = /^[> ]{0,20}(?:(?:From|Subject): \S|(?:Hi|Dear)\b|Hello(?: \w+)?,\s*$|On .{5,200} wrote:)/m;
/** Lines that programs print and people do not type: `srun: error:`, `[cn042:4711]`, a failure report. */
const JOB_OUTPUT_LINE =
  /^[> ]{0,20}(?:[\w.-]{1,40}: (?:error|fatal|warning)\b|\[[\w.-]{1,80}:\d+\]|(?:ERROR|FATAL)\b|Traceback \(|\w{1,40}Error: )|: [\w ]{1,40} failed$/m;

export interface FoundLink {
  /** The intact link's fragment or, if no link is intact, the whole text. Either is input for `decodeLink`. */
  text: string;
  /** The text is a message about the link. Otherwise it is a log that contains one. */
  isMessage: boolean;
  /** The text around the link may be worth diagnosing. */
  hasJobOutput: boolean;
}

/** Returns `undefined` if `text` has no link, or is a log whose link is not intact. */
export function findLink(text: string): FoundLink | undefined {
  const isLeading = LEADING_LINK.test(text);
  if (!isLeading && !containsLink(text)) return undefined;
  const isMail = MAIL_LINE.test(text);
  const isLong = text.split('\n').filter((line) => /\S \S/.test(line)).length > MAX_MESSAGE_LINES;
  const hasJobOutput = JOB_OUTPUT_LINE.test(text) || (isLong && !isMail);
  const fragment = findFragment(text);
  if (typeof fragment === 'string')
    return { text: fragment, isMessage: isLeading || isMail || !hasJobOutput, hasJobOutput };
  return hasJobOutput ? undefined : { text, isMessage: true, hasJobOutput };
}
