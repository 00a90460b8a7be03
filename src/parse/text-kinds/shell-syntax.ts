/** Tells a line of shell code from a message. */
import { findClosingLine } from './line-ranges.ts';

const QUOTED_OR_COMMENT = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?:^|\s)#.*/g;

/** Replaces each closed string by `§` and removes the comment. A quote that remains is open. */
export const stripLiterals = (text: string): string =>
  text
    .replace(QUOTED_OR_COMMENT, (token) => (/^['"]/.test(token) ? '§' : token[0] === '\\' ? '_' : ''))
    .trim();

/** The index of the line that closes a string opened in line `start`, or `start`. */
export function findStringEnd(texts: string[], start: number, code: string): number {
  const quote = /['"]/.exec(code)?.[0];
  if (!quote) return start;
  const removeEscapes = (text: string): string => text.replace(/'\\''|\\./g, '');
  const end = findClosingLine(texts, start, (text) => removeEscapes(text).split(quote).length % 2 === 0);
  // An apostrophe within a word, or an opening quote, closes nothing.
  const last = removeEscapes(texts[end] ?? '');
  return /^(?:$|[\s;)|&>])/.test(last.slice(last.lastIndexOf(quote) + 1)) && !last.includes('`')
    ? end
    : start;
}

const ASSIGNMENT =
  /^(?:(?:export|local|readonly|declare(?: -\w+)?) )?[A-Za-z_]\w*\+?=(?:\S*(?: \\)?$|[$(`§'"]|\S* +[\w./$-]+(?:$| [-$./§]))/;
const CONTROL =
  /^(?:(?:if|elif|while|until) (?:[[(!]|.*; ?(?:then|do)\b)|for (?:\w+ in |\(\()|foreach \w+ \(|case \S+ in$|(?:then|else|do)(?:$| [a-z]+ [-§$\d])|(?:fi|done|esac|endif|\})(?:$| ?[;<>|&])|(?:function )?[\w-]+ ?\(\) ?(?:\{|$)|function [\w-]+ ?\{|\[\[? .* \]\]?(?:$| ?[;&|])|\(\(.*\)\)|\{$)|;;$/;
const BUILTIN =
  /^(?:(?:echo|printf|trap|eval|setenv|unset|alias)(?: |$)|(?:module|ml) (?:load|add|purge|unload|use|swap|switch|list|reset|restore)\b|(?:conda|mamba|spack) (?:activate|load|env)\b|(?:cd|source|\.|export|srun|mpirun|mpiexec|ibrun|python3?|bash|touch|cat|mkdir) \S+$|(?:un)?limit (?:stack|core|memory)\w*(?: \w+)?$|(?:exit|return|sleep)(?: [\d$]\S*)?$|(?:date|hostname|pwd|wait|env|printenv|nvidia-smi)$)/;
/** A lower-case name, a path or a variable. A message has a colon after its program's name. */
const COMMAND_NAME = /^(?:[a-z_][\w.+-]*|[.~]{0,2}\/[\w./${}+-]+|\$[\w{}./-]+|§[\w./-]*)(?: |$)/;
const SHELL_SYNTAX =
  /^[.$§]|^(?:srun|mpirun|mpiexec|sbatch|python3?|cp|mv|ln|rm|tar|time) .*\w[./]\w| (?:--?[A-Za-z]|\+[a-z]|[12&]?[<>|]|&&|\.\/|§)|\$[\w{(?@]| [\\&]$/;
/** A colon after a word, or the start of a sentence. */
export const MESSAGE_SYNTAX = /[\w)\]]: |^(?:[A-Za-z]+,? ){4}/;
export const FAILURE_WORD =
  /\b(?:error|fail(?:ed|ure)|fatal|cannot|unable|invalid|aborted|killed|not found)\b/i;

/** `code` is the result of `stripLiterals`. */
export function isShellCode(code: string): boolean {
  if (ASSIGNMENT.test(code) || CONTROL.test(code) || BUILTIN.test(code)) return true;
  const [command = ''] = code.split(/ (?:\|\|?|&&) |; /, 1);
  return (
    COMMAND_NAME.test(code) &&
    SHELL_SYNTAX.test(code) &&
    !MESSAGE_SYNTAX.test(command) &&
    !FAILURE_WORD.test(command.replace(/\S*[-/._=]\S*/g, ''))
  );
}
