/** Selects the lines that match the viewer's filters. Long lines are cut into the same pieces as in the scan. */
import { matchLanes, splat } from './lanes';
import * as L from './layout';
import { getCutLimit, getLineEnd, findLineEnd, getNextStart, getLineStart } from './line-ends';
import { getMessageStart, nextStart, getRank, readMessage, readBatch } from './lines';
import { readPrefixes, getIdentityRank } from './prefix';
import * as S from './select-layout';
import {
  isRankSelected,
  isTemplateSelected,
  findRankMention,
  rankRangeCount,
  templateRangeCount,
} from './select-sets';
import { resetNeedleMatches, hasNeedles, findNextNeedle } from './select-text';

const CR: i8 = 13;
const BRACKET: i8 = 0x5b;

/** The number of AMBIGUOUS pieces in the last selection. */
export let ambiguousCount = 0;

let terminator = 10;
let fileRank = -1;
let selectedEnd: i32 = S.SELECTED;
// Cached search results, valid for all lines of the batch up to the address found.
let nextOpening: i32 = 0;
let nextMention: i32 = 0;

export function setFile(lineTerminator: i32, rankOfFile: i32): void {
  terminator = lineTerminator;
  fileRank = rankOfFile;
}

function matchOpenings(address: i32): i32 {
  return matchLanes(address, splat(BRACKET)) | matchLanes(address, splat(CR));
}

function mentionsSelectedRank(message: i32, end: i32): bool {
  if (nextMention <= message) nextMention = findRankMention(message, nextStart);
  return nextMention <= end;
}

/** Whether a further message may begin within this one. */
function containsOpening(message: i32, end: i32): bool {
  if (nextOpening < message) {
    let address = message;
    while (address < nextStart && !matchOpenings(address)) address += 16;
    nextOpening = address + min(16, ctz(matchOpenings(address)));
  }
  return nextOpening < end;
}

/** Returns the start of the piece that contains `hit`. `previousStart` is the start of a piece at or before it. */
function findPieceStart(previousStart: i32, hit: i32): i32 {
  // A line is never cut within its first PIECE bytes.
  for (let address = hit - 16; address + 16 >= previousStart && hit - address < L.PIECE; address -= 16) {
    const ends = matchLanes(address, splat(terminator));
    if (ends) return max(previousStart, address + 32 - clz(ends));
  }
  let start = previousStart;
  while (true) {
    const cut = getCutLimit(start);
    const pieceEnd = findLineEnd(start, cut, terminator);
    if (hit < pieceEnd) return start;
    start = getNextStart(pieceEnd, cut);
  }
}

/** Backtraces contain many `[ 3]` and `[0x7f12]`, and neither is a process identity. */
function opensFrameOrAddress(bracket: i32): bool {
  return load<u8>(bracket, 1) == 0x20 || load<u16>(bracket, 1) == 0x7830;
}

/** Whether an interleaved write or a CR redraw may have put a matching message inside this one. */
function mayBeInterleaved(message: i32, pieceEnd: i32, rankMatches: bool): bool {
  for (let address = message; address < pieceEnd; address += 16) {
    // A CR at the very end is that of a CRLF.
    for (
      let found = matchOpenings(address);
      found && address + ctz(found) < pieceEnd - 1;
      found &= found - 1
    ) {
      const opening = address + ctz(found);
      const isRedraw = load<i8>(opening) == CR;
      if (!isRedraw && opensFrameOrAddress(opening)) continue;
      readPrefixes(opening + <i32>isRedraw, pieceEnd);
      if (
        rankMatches
          ? isRedraw || load<u32>(L.IDENTITY + L.IDENTITY_EMBEDDED)
          : isRankSelected(getIdentityRank())
      )
        return true;
    }
  }
  return false;
}

/** Returns the outcome of the rank and template filters for a line of the batch. */
function evaluateLine(line: i32): i32 {
  const end = getLineEnd(line);
  let rankMatches = rankRangeCount == S.ANY;
  if (!rankMatches) {
    const rank = inline.always(getRank(line, fileRank));
    // Mentions of a rank count only in lines without a rank (the launcher's), since thousands of peers may name
    // it.
    rankMatches = rank < 0 ? mentionsSelectedRank(getMessageStart(line), end) : isRankSelected(rank);
  }
  if (rankMatches && (templateRangeCount == S.ANY || isTemplateSelected(load<u32>(line, L.HASHES))))
    return S.ACCEPTED;
  const message = getMessageStart(line);
  return containsOpening(message, end) && mayBeInterleaved(message, end, rankMatches)
    ? S.AMBIGUOUS
    : S.REJECTED;
}

/** Like `evaluateLine`, for the single message from `start` to `end`. */
export function evaluateMessage(start: i32, end: i32): i32 {
  nextOpening = nextMention = 0;
  readMessage(start, end, terminator);
  return evaluateLine(0);
}

function addSelected(start: i32, end: i32, outcome: i32): void {
  store<i32>(selectedEnd, start);
  store<i32>(selectedEnd, end, 4);
  store<i32>(selectedEnd, outcome, 8);
  selectedEnd += S.SELECTED_SIZE;
  ambiguousCount += <i32>(outcome == S.AMBIGUOUS);
}

/** Selects from at least one piece that starts before `to`, and returns where the next starts. */
function selectBatch(start: i32, to: i32, minOutcome: i32): i32 {
  if (rankRangeCount == S.ANY && templateRangeCount == S.ANY) {
    const cut = getCutLimit(start);
    const end = findLineEnd(start, cut, terminator);
    addSelected(start, end, S.ACCEPTED);
    return getNextStart(end, cut);
  }
  const linesEnd = readBatch(start, to, terminator);
  nextOpening = nextMention = 0;
  for (let line = 0; line < linesEnd; line += 4) {
    const outcome = inline.always(evaluateLine(line)) || minOutcome;
    if (outcome != S.REJECTED) addSelected(getLineStart(line), getLineEnd(line), outcome);
  }
  return nextStart;
}

/** Fills SELECTED from one block and returns the piece count. `from` and `to` must be piece boundaries. */
export function selectPieces(from: i32, to: i32, minOutcome: i32): i32 {
  selectedEnd = S.SELECTED;
  ambiguousCount = 0;
  resetNeedleMatches();
  for (let start = from; start < to;) {
    let batchEnd = to;
    if (hasNeedles()) {
      const hit = findNextNeedle(start, to);
      if (hit >= to) break;
      start = findPieceStart(start, hit);
      batchEnd = min(to, findLineEnd(start, getCutLimit(start), terminator) + 1);
    }
    start = selectBatch(start, batchEnd, minOutcome);
  }
  return (selectedEnd - S.SELECTED) / S.SELECTED_SIZE;
}
