/**
 * Reads lines in batches: their ends, prefixes and message hashes. Each step is a short loop over the whole
 * batch, which gives instruction-level parallelism and few branch mispredictions.
 *
 * A `line` parameter is a byte offset into the columns: four times the line's index in the batch.
 */
import { predictKeyLength, lookUpPrefix, cachePrefix } from './prefix-cache';
import * as L from './layout';
import { getCutLimit, getLineEnd, findLineEnd, listLineEnds, getNextStart, getLineStart } from './line-ends';
import { parseDecimal } from './numbers';
import { clearIdentity, hasRank, mayContainPrefix, readPrefixes, skipDecoration } from './prefix';
import { hashMessage, getIdentityTerm, getSumBefore, sumTerms } from './template-hash';
import { hasWrapper, readLinePrefixes } from './wrapper';

/** Where the line or piece after the last batch starts. */
export let nextStart: i32 = 0;
/** Whether the last batch was a piece of a long line, which is always a batch of its own. */
export let isPiece = false;
/** Whether SPANS was filled. If not, no line of the batch has a prefix. */
export let hasSpans = false;

export function getSpans(line: i32): i32 {
  return L.SPANS + (L.SPANS_SIZE / 4) * line;
}

export function getMessageStart(line: i32): i32 {
  return hasSpans
    ? load<i32>(getSpans(line), L.SPAN_MESSAGE)
    : skipDecoration(getLineStart(line), getLineEnd(line));
}

/** Returns the rank in the line's prefixes, or `fileRank` if there is none. */
export function getRank(line: i32, fileRank: i32): i32 {
  const span = getSpans(line) + L.SPAN_RANK;
  const prefixRank = hasSpans ? inline.always(parseDecimal(load<i32>(span), load<i32>(span, 4))) : -1;
  return prefixRank < 0 ? fileRank : prefixRank;
}

function writeSpan(address: i32, field: i32, isPresent: bool, start: i32): void {
  store<i32>(address, isPresent ? load<i32>(L.IDENTITY + field) : start);
  store<i32>(address, isPresent ? load<i32>(L.IDENTITY + field, 4) : start, 4);
}

function writeSpans(line: i32, message: i32): void {
  const spans = getSpans(line);
  store<i32>(spans, message, L.SPAN_MESSAGE);
  writeSpan(spans + L.SPAN_HOST, L.FIELD_HOST, load<i32>(L.IDENTITY + L.FIELD_HOST) != 0, message);
  writeSpan(spans + L.SPAN_RANK, L.FIELD_RANK, hasRank(), message);
}

/** Fills HASHES with the hashes of the whole lines, prefixes included. */
function hashLines(start: i32, linesEnd: i32): void {
  sumTerms(start, start + ((nextStart - start + 15) & ~15));
  let previousSum: u32 = 0;
  for (let line = 0; line < linesEnd; line += 4) {
    const terms = getSumBefore(getLineEnd(line) - start);
    store<u32>(line, terms - previousSum, L.HASHES);
    previousSum = terms;
  }
}

/** Fills KEY_LENGTHS and returns the maximum. */
function predictKeyLengths(linesEnd: i32): i32 {
  let maxLength = 0;
  for (let line = 0; line < linesEnd; line += 4) {
    const length = predictKeyLength(load<u32>(line, L.HASHES), getLineEnd(line) - getLineStart(line));
    store<i32>(line, length, L.KEY_LENGTHS);
    maxLength = max(maxLength, length);
  }
  return maxLength;
}

/** Lists the prefix cache misses in WORK_LIST and returns the end address of the list. */
function lookUpPrefixes(linesEnd: i32, maxLength: i32): i32 {
  let listEnd: i32 = L.WORK_LIST;
  for (let line = 0; line < linesEnd; line += 4) {
    // This branch is well predicted, so it is cheaper than `appendIf`.
    if (inline.always(lookUpPrefix(line, getSpans(line), maxLength))) continue;
    store<i32>(listEnd, line);
    listEnd += 4;
  }
  return listEnd;
}

function parseUncachedPrefixes(listEnd: i32): void {
  for (let entry: i32 = L.WORK_LIST; entry < listEnd; entry += 4) {
    const line = load<i32>(entry);
    const start = getLineStart(line);
    const lineHash = load<u32>(line, L.HASHES);
    const message = readLinePrefixes(start, getCutLimit(start));
    const prefixTerms = message == start ? 0 : sumTerms(start, message);
    store<u32>(line, lineHash - prefixTerms + getIdentityTerm(), L.HASHES);
    writeSpans(line, message);
    cachePrefix(line, getSpans(line), lineHash);
  }
}

/** Makes a batch of the one line or piece at `start`, which ends at `cut` at the latest. */
function readSingleLine(start: i32, cut: i32, isContinuation: bool, terminator: i32): void {
  if (isContinuation) clearIdentity();
  setSingleLine(
    start,
    isContinuation ? start : readLinePrefixes(start, cut),
    cut,
    isContinuation,
    terminator,
  );
}

/** Makes a batch of one message, which has no wrapper. */
export function readMessage(start: i32, end: i32, terminator: i32): void {
  setSingleLine(start, readPrefixes(start, end), end, false, terminator);
}

function setSingleLine(start: i32, message: i32, cut: i32, isContinuation: bool, terminator: i32): void {
  const end = findLineEnd(message, cut, terminator);
  store<i32>(L.LINE_ENDS - 4, start - 1);
  store<i32>(L.LINE_ENDS, end);
  store<u32>(L.HASHES, hashMessage(message, end));
  writeSpans(0, message);
  hasSpans = true;
  isPiece = isContinuation || end == cut;
  nextStart = getNextStart(end, cut);
}

/** Reads at least one of the lines and pieces that start in [`start`, `to`). Returns the column size in bytes. */
export function readBatch(start: i32, to: i32, terminator: i32): i32 {
  const isContinuation = load<u8>(start - 1) != terminator;
  // No line is cut within its first PIECE bytes.
  const linesEnd = isContinuation ? 0 : listLineEnds(start, min(to, start + L.PIECE), terminator);
  if (!linesEnd) {
    readSingleLine(start, getCutLimit(start), isContinuation, terminator);
    return 4;
  }
  isPiece = false;
  nextStart = getLineStart(linesEnd);
  hashLines(start, linesEnd);
  hasSpans = hasWrapper() || mayContainPrefix(start, nextStart);
  if (hasSpans) parseUncachedPrefixes(lookUpPrefixes(linesEnd, predictKeyLengths(linesEnd)));
  return linesEnd;
}
