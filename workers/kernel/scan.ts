/** The hot path: finds each line's process identity and template, and updates the counts. */
import { findTemplates } from './template-lookup';
import * as L from './layout';
import { getLineEnd, getLineStart } from './line-ends';
import { hasSpans, getMessageStart, nextStart, readBatch } from './lines';
import { appendIf } from './lists';
import { recordVariant } from './template-table';
import { recordHosts, recordRanks } from './process-sets';

/** The number of line terminators scanned so far in this chunk. */
export let chunkLineCount: u32 = 0;

let terminator = 10;
let fileRank = -1;
/** The job position that corresponds to address 0. */
let origin: f64 = 0;

export function beginChunk(lineTerminator: i32, rankOfFile: i32, positionOfZero: f64): void {
  terminator = lineTerminator;
  fileRank = rankOfFile;
  origin = positionOfZero;
  chunkLineCount = 0;
}

/** Returns whether the template of any line has variant quota left. */
function countLines(linesEnd: i32, slice: u32): bool {
  const sliceWord = (slice >> 5) * 4;
  const sliceBit = 1 << slice;
  let variantBits = 0;
  for (let line = 0, number = chunkLineCount; line < linesEnd; line += 4, number++) {
    const template = load<i32>(line, L.LINE_TEMPLATES);
    store<u64>(template, load<u64>(template, L.TEMPLATE_LINE_COUNT) + 1, L.TEMPLATE_LINE_COUNT);
    store<u32>(
      template + sliceWord,
      load<u32>(template + sliceWord, L.TEMPLATE_SLICES) | sliceBit,
      L.TEMPLATE_SLICES,
    );
    store<u32>(template, getLineStart(line), L.TEMPLATE_LAST);
    store<u32>(template, number, L.TEMPLATE_LAST_LINE);
    variantBits |= load<u8>(template, L.TEMPLATE_VARIANTS);
  }
  return variantBits != 0;
}

function recordVariants(linesEnd: i32): void {
  let listEnd: i32 = L.WORK_LIST;
  for (let line = 0; line < linesEnd; line += 4)
    listEnd = appendIf(listEnd, line, load<u8>(load<i32>(line, L.LINE_TEMPLATES), L.TEMPLATE_VARIANTS) != 0);
  for (let entry: i32 = L.WORK_LIST; entry < listEnd; entry += 4) {
    const line = load<i32>(entry);
    recordVariant(
      load<i32>(line, L.LINE_TEMPLATES),
      getLineStart(line),
      getMessageStart(line),
      getLineEnd(line),
      chunkLineCount + (line >> 2),
    );
  }
}

function countBatch(linesEnd: i32, slice: u32): void {
  findTemplates(linesEnd, chunkLineCount);
  if (countLines(linesEnd, slice)) recordVariants(linesEnd);
  if (hasSpans || fileRank >= 0) recordRanks(linesEnd, fileRank, origin);
  if (hasSpans) recordHosts(linesEnd);
  const wasCut = nextStart == getLineEnd(linesEnd - 4);
  chunkLineCount += (linesEnd >> 2) - u32(wasCut);
}

/** Scans the lines and pieces that start in [`from`, `to`) and returns the start of the next. */
export function scanLines(from: i32, to: i32, slice: u32): i32 {
  let start = from;
  for (; start < to; start = nextStart) countBatch(readBatch(start, to, terminator), slice);
  return start;
}
