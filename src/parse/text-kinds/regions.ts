/** Classifies the lines within a job's output. A line that is not clearly something else is output. */
import type { TextKind } from '../../model/vocabulary.ts';
import { markDefinitions, markVariables } from './environment.ts';
import { markScripts } from './script.ts';
import { markSources } from './source.ts';
import { markTraces } from './trace.ts';

/** Each one skips the lines that an earlier one has marked. */
const MARKERS = [markDefinitions, markScripts, markTraces, markVariables, markSources];
/** Bounds the time that the patterns take for one line. */
const MAX_LINE_LENGTH = 1000;
/** From `cat -n`. */
const LINE_NUMBER = /^ *\d+\t/;

/** `texts` are consecutive non-empty lines without prefixes. */
export function classifyRegions(texts: string[]): TextKind[] {
  const kinds = new Array<TextKind>(texts.length).fill('output');
  const boundedTexts = texts.map((text) => shortenLine(text.replace(LINE_NUMBER, '')));
  for (const markRegions of MARKERS) markRegions(boundedTexts, kinds);
  return kinds;
}

/** Keeps both ends, where a string is opened and closed. */
export const shortenLine = (text: string): string =>
  text.length > MAX_LINE_LENGTH
    ? text.slice(0, MAX_LINE_LENGTH / 2) + text.slice(-MAX_LINE_LENGTH / 2)
    : text;
