/** Finds the line breaks that a terminal added at its width, wherever in a word that fell. */
import type { Lexer } from '../scan/lexer.ts';
import { losesLiteral } from '../scan/wrappers/evidence.ts';
import { removeWrapper } from '../scan/wrappers/pattern.ts';

const MIN_WIDTH = 30;
const MAX_WIDTH = 500;
const DEFAULT_TERMINAL_WIDTH = 80;
const USUAL_WIDTHS = new Set([40, 60, 90, 100, 110, 120, 128, 132, 140, 150, 160, 200]);
const MIN_WRAP_SCORE = 2.4;
const MAX_SCORED_BREAKS = 200;
/** Text that is wrapped between words has as many lines this close to its width as at its width. */
const NEAR_WIDTH = 6;
const MESSAGE_START =
  /^(?:(?:srun|slurmstepd|forrtl|mpirun|mpiexec): |Traceback \(|[-=]{12}|(?:\*\*\*|====) |\t| {2}File ")/;

const WORD_END = /^[,.:;)\]_]|^ [<>=] |^(?:[b-hj-z]|e[drs]|ess|ing|t?ion|ly|ent)(?![A-Za-z\d:])/;

const encoder = new TextEncoder();
const removeCr = (line: string): string => (line.endsWith('\r') ? line.slice(0, -1) : line);
const maskDigits = (line: string): string => line.replace(/\d/g, '0');

function containsWord(text: string, word: string): boolean {
  for (let index = text.indexOf(word); index >= 0; index = text.indexOf(word, index + word.length))
    if (!/[A-Za-z]/.test(text.charAt(index - 1) + text.charAt(index + word.length))) return true;
  return false;
}

export class HardWrapDetector {
  private readonly lexer: Lexer;
  private readonly wrapper?: string;
  private readonly width: number;
  /** Intel Fortran wraps its own output, and starts each continuation with a space. */
  readonly indentLength: number;
  readonly isWrapped: boolean;

  /** `lines` are the retained lines of one file, in order. `wrapper` is its wrapper pattern. */
  constructor(lexer: Lexer, lines: string[], wrapper?: string) {
    this.lexer = lexer;
    this.wrapper = wrapper;
    this.width = lines.reduce((max, line) => Math.max(max, removeCr(line).length), 0);
    const continuations = lines.filter((line, index) => line && lines[index - 1]?.length === this.width);
    const isIndented = (line: string): boolean => line.startsWith(' ');
    this.indentLength = Number(
      this.width === DEFAULT_TERMINAL_WIDTH &&
        continuations.every(isIndented) &&
        lines.every((line) => line.length < this.width || isIndented(line)),
    );
    this.isWrapped =
      this.width >= MIN_WIDTH && this.width <= MAX_WIDTH && this.scoreWidth(lines) >= MIN_WRAP_SCORE;
  }

  /** Whether the terminal broke `line` before `next`. */
  isContinued(line: string, next: string): boolean {
    return this.isWrapped && this.isFull(removeCr(line)) && this.mayContinue(removeCr(line), next);
  }

  /** `fold` counts bytes, and a terminal characters. */
  private isFull(line: string): boolean {
    return line.length === this.width || (/[^\0-~]/.test(line) && encoder.encode(line).length >= this.width);
  }

  private mayContinue(head: string, next: string): boolean {
    if (removeCr(next) === '' || removeWrapper(this.lexer, next, this.wrapper).wrapper) return false;
    if (head.startsWith('>') && next.startsWith('>')) return false;
    // A rule of exactly the width is common.
    if (/([-=*#_])\1{19}$/.test(head)) return next.startsWith(head.slice(-1)) && !this.isFull(removeCr(next));
    const { embedded, time, kind } = this.lexer.readPrefix(next);
    const startsLikeHead = maskDigits(next.slice(0, 8)) === maskDigits(head.slice(0, 8));
    const isLabelled = kind !== 'none' && maskDigits(next.slice(0, 3)) === maskDigits(head.slice(0, 3));
    const isMidField = /[\w:]$/.test(head) && /^\d/.test(next) && !startsLikeHead;
    return !(
      (embedded && !/[ (=-]$/.test(head)) ||
      (time && !isMidField) ||
      isLabelled ||
      startsLikeHead ||
      MESSAGE_START.test(next)
    );
  }

  /** Positive if the break lies inside a word or a known message, negative if a space or a line break fits better. */
  private scoreSeam(head: string, next: string, hasWord: (word: string) => boolean): number {
    const { lexer } = this;
    const [left, right] = [/[A-Za-z]+$/.exec(head.slice(-40))?.[0], /^[A-Za-z]+/.exec(next)?.[0]];
    const closesBracket = /[([][^)\]]*$/.test(head) && /^[^([]*[)\]]/.test(next);
    if (left && right) {
      if (losesLiteral(lexer, [head + next], [`${head} ${next}`]) || hasWord(left + right)) return 2;
      const isWord = (word: string): boolean => word.length > 2 && hasWord(word);
      if (losesLiteral(lexer, [`${head} ${next}`], [head + next]) || (isWord(left) && isWord(right)))
        return -2;
    } else if (losesLiteral(lexer, [head + next], [head, next]))
      // Wrapping between words drops the space.
      return head.endsWith(' ') || next.startsWith(' ') ? 2 : 0.5;
    const endsTooEarly = !this.lexer.readPrefix(next).length && this.lexer.readPrefix(head).kind !== 'none';
    if (closesBracket || (endsTooEarly && !/^\s*[A-Z][a-z]/.test(next))) return 1;
    if (/[\d.-]$/.test(head) && /^\d+(?:$|[^\d\s:])/.test(next)) return 1;
    // Few lines end in a space, or start with closing punctuation or a word's end.
    if (/\S $/.test(head) || WORD_END.test(next)) return 1;
    return /^\s*[A-Z][a-z]+\b|^\s\s/.test(next) ? -1 : 0;
  }

  /** The longest line of any file has the maximum length, so a wrap takes more evidence than that. */
  private scoreWidth(rawLines: string[]): number {
    const lines = rawLines.map(removeCr);
    let text: string | undefined;
    // The fragments at the breaks are not words.
    const removeFragments = (line: string, index: number): string => {
      const rest = this.isFull(lines[index - 1] ?? '') ? line.replace(/^[A-Za-z]+/, '') : line;
      return this.isFull(line) ? rest.replace(/(?<![A-Za-z])[A-Za-z]+$/, '') : rest;
    };
    const hasWord = (word: string): boolean =>
      containsWord((text ??= lines.map(removeFragments).join(' ')), word);
    const templateIds = new Set<number>();
    let score = this.width === DEFAULT_TERMINAL_WIDTH ? 2 : USUAL_WIDTHS.has(this.width) ? 0.8 : 0;
    for (const [index, line] of lines.entries()) {
      const next = lines[index + 1];
      if (line.length < this.width - NEAR_WIDTH || !next) continue;
      const templateId = this.lexer.hashTemplate(line);
      if (templateIds.has(templateId)) continue;
      if (templateIds.add(templateId).size > MAX_SCORED_BREAKS) break;
      const isPadded = /\s\s$|[|*#]$|\S {2,}\S+ {2,}\S+ {2,}\S/.test(line);
      if (!/[A-Za-z]/.test(line))
        score += Number(this.isFull(line) && /^([-=*])\1+\n\1{1,40}$/.test(`${line}\n${next}`));
      else if (!this.isFull(line)) score -= 1 / NEAR_WIDTH;
      else if (!this.mayContinue(line, next)) score -= 1;
      else if (!isPadded) score += 1 + this.scoreSeam(line, next.slice(this.indentLength), hasWord);
    }
    return score;
  }
}
