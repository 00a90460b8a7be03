/** What the region classifiers share. Each marks lines of one gapless run of text, without their prefixes. */
import type { TextKind } from '../../model/vocabulary.ts';

export type RegionMarker = (texts: string[], kinds: TextKind[]) => void;

/** A construct that is not closed within this many lines is taken as truncated, so it hides no output. */
export const MAX_CONSTRUCT_LINES = 200;

/** The index of the first line after `start` that passes `isEnd`, or `start` if there is none in range. */
export function findClosingLine(texts: string[], start: number, isEnd: (text: string) => boolean): number {
  return start + 1 + texts.slice(start + 1, start + 1 + MAX_CONSTRUCT_LINES).findIndex(isEnd);
}

/** The fraction of `items` that pass `predicate`. */
export const getShare = <Item>(items: Item[], predicate: (item: Item) => boolean): number =>
  items.filter(predicate).length / items.length;
