/** Finds job scripts that are echoed into output. Lines are marked one by one, as `set -v` interleaves both. */
import { findClosingLine, MAX_CONSTRUCT_LINES, type RegionMarker } from './line-ranges.ts';
import { FAILURE_WORD, findStringEnd, isShellCode, stripLiterals } from './shell-syntax.ts';

export const SCRIPT_HEADER =
  /^\s*#(?:! ?\/\S*(?:\/| |env +)(?:ba|z|k|t?c|da)?sh\b|(?:SBATCH|PBS|BSUB|COBALT|MSUB|PJM|OAR|\$) +-| ?(?:FLUX|flux): | ?@ ?\w+ ?=)/;
/** Lines that no program prints as a message, so they start a region without a header. */
const UNAMBIGUOUS_CODE =
  /^\s*(?:(?:if|elif|while) .*; ?(?:then|do)\b|if \[|for \w+ in .*; ?do\b|case ["$]\S+ in$|export \w+=|module (?:load|purge)\b|set -[a-z]+\b|ulimit -\w |(?:function )?[\w-]+ ?\(\) ?\{|(?:echo|printf|trap) (?:-\w+ )?["']|(?:srun|mpirun|mpiexec) (?:-|\.\/)|[\w./][^:]* \\$)/;
/** A few lower-case words may be an unknown command or output, so they stay output and keep the region open. */
const PLAIN_WORDS = /^\s*[a-z_][\w.-]*(?: [a-z_][\w./=-]*){0,3}$/;
const COMMENTED_COMMAND = /^[a-z./][^:#]* # /;
const LSF_SCRIPT_START = /^# LSBATCH: User input/;
/** Stack frames, and the banners of programs that write `#` before their messages. */
const COMMENT_LIKE_OUTPUT =
  /^\s*#(?:\d+ |[# ]*(?:ERROR|FATAL|Error|Fatal|A fatal error|There is insufficient|SIG[A-Z]+ \())/;
const BLOCK_START = /(?:^|[;&|] ?)(?:if|for|while|until|case|foreach) |\{$/g;
const BLOCK_END = /(?:^|; ?)(?:fi|done|esac|endif|end|\})(?=$|[ ;])/g;
const HERE_DOCUMENT = /(?<!<)<<-? ?\\?['"]?([A-Za-z_]\w*)/;
/** A region ends after this many consecutive lines that are not code. */
const MAX_GAP_LINES = 3;

const getDepthChange = (code: string): number =>
  (code.match(BLOCK_START)?.length ?? 0) - (code.match(BLOCK_END)?.length ?? 0);

/** The index of the last line of a command with continuation lines, a multi-line string or array, or a here-document. */
function findCommandEnd(texts: string[], start: number, code: string): number {
  const text = texts[start] ?? '';
  const delimiter = code.includes('<<') && HERE_DOCUMENT.exec(text)?.[1];
  if (delimiter) return findClosingLine(texts, start, (other) => other.trim() === delimiter);
  if (/^\w+=\([^)]*$/.test(code)) return findClosingLine(texts, start, (other) => other.endsWith(')'));
  if (text.endsWith('\\') && /^[\s"$./-]/.test(texts[start + 1] ?? ''))
    return findClosingLine(texts, start, (other) => !other.endsWith('\\'));
  return findStringEnd(texts, start, code);
}

/** Like `findCommandEnd`, but to the end of a compound command. Undefined if that is not closed. */
function findBlockEnd(texts: string[], start: number): number | undefined {
  let depth = 0;
  for (let index = start; index < Math.min(texts.length, start + MAX_CONSTRUCT_LINES); index++) {
    const code = stripLiterals(texts[index] ?? '');
    if (index > start && /^[\w./-]+: \S/.test(code)) break;
    depth += getDepthChange(code);
    index = findCommandEnd(texts, index, code);
    if (depth <= 0) return index;
  }
  return undefined;
}

export const markScripts: RegionMarker = (texts, kinds) => {
  let gapLineCount = Infinity;
  /** Comments that are script only if code follows them directly. */
  let pendingStart: number | undefined;
  /** After an unclosed block, commands are read one by one up to this index, which keeps the time linear. */
  let nextBlockIndex = 0;
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] ?? '';
    if (kinds[index] !== 'output') {
      pendingStart = undefined;
      continue;
    }
    let end: number | undefined;
    if (LSF_SCRIPT_START.test(text)) {
      // LSF truncates a long script, so its constructs may be unclosed.
      end = Math.max(index, findClosingLine(texts, index, (other) => /^-{50,}$/.test(other)) - 1);
    } else if (SCRIPT_HEADER.test(text)) end = index;
    else if (/^\s*#/.test(text)) {
      if (gapLineCount === 0 && pendingStart === undefined && !COMMENT_LIKE_OUTPUT.test(text))
        kinds[index] = 'script';
      else if (!/^\s*#\d/.test(text)) pendingStart ??= index;
      continue;
    } else if (gapLineCount <= MAX_GAP_LINES || UNAMBIGUOUS_CODE.test(text)) {
      const code = stripLiterals(text);
      if (isShellCode(code)) {
        end = index >= nextBlockIndex ? findBlockEnd(texts, index) : undefined;
        if (end === undefined && index >= nextBlockIndex) nextBlockIndex = index + MAX_CONSTRUCT_LINES;
        end ??= findCommandEnd(texts, index, code);
      } else if (gapLineCount === 0 && COMMENTED_COMMAND.test(text)) end = index;
      else if (gapLineCount === 0 && PLAIN_WORDS.test(text) && !FAILURE_WORD.test(text)) continue;
    }
    if (end === undefined) gapLineCount++;
    else {
      kinds.fill('script', pendingStart ?? index, end + 1);
      [index, gapLineCount] = [end, 0];
    }
    pendingStart = undefined;
  }
};
