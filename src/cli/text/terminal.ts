/** Layout and colour of the default output. */
import { styleText } from 'node:util';
import type { Outcome } from '../../model/vocabulary.ts';
import { toSingleLine } from '../../report/text.ts';
import type { RuleRegistry } from '../../rules/registry.ts';

export type Style = Parameters<typeof styleText>[0];

export const OUTCOME_COLORS = {
  failed: 'red',
  incomplete: 'yellow',
  undetermined: 'cyan',
  succeeded: 'green',
} as const satisfies Record<Outcome, Style>;

const DEFAULT_WIDTH = 100;
const MIN_WIDTH = 40;

export interface Terminal {
  /** Absent if standard output is not a terminal. */
  size?: { columns: number; rows: number };
  /** The column at which prose wraps. */
  width: number;
  /** `text` must be free of control characters. */
  applyStyle: (style: Style, text: string) => string;
}

export interface TextContext {
  terminal: Terminal;
  registry: RuleRegistry;
  toDisplayPath: (name: string) => string;
}

export function createTerminal(): Terminal {
  const { isTTY, columns, rows } = process.stdout;
  const size = isTTY && columns > 0 ? { columns: Math.max(MIN_WIDTH, columns), rows } : undefined;
  const hasColor = isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return {
    size,
    width: Math.min(DEFAULT_WIDTH, size?.columns ?? DEFAULT_WIDTH),
    applyStyle: (style, text) => (hasColor ? styleText(style, text, { validateStream: false }) : text),
  };
}

/** Wraps `text` at spaces, without its control characters. The first line starts with `prefix`, and the others are aligned with its end. */
export function wrapText(text: string, width: number, prefix = ''): string[] {
  const lines: string[] = [];
  for (const word of toSingleLine(text).match(/\S+/g) ?? []) {
    const line = lines.at(-1);
    if (line !== undefined && line.length + 1 + word.length <= width)
      lines[lines.length - 1] = `${line} ${word}`;
    else lines.push((line === undefined ? prefix : ' '.repeat(prefix.length)) + word);
  }
  return lines;
}

/** Joins the non-empty `sections` with an empty line. */
export const joinSections = (sections: string[][]): string =>
  `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
