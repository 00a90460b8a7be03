/** Finds where lines end. */
import { matchLanes, splat } from './lanes';
import * as L from './layout';
import { appendBits } from './lists';

/**
 * Returns the maximum end of a piece that begins at `start`. It depends on no earlier byte, so all task splits
 * agree.
 */
export function getCutLimit(start: i32): i32 {
  return (start + 2 * L.PIECE - 1) & ~(<i32>L.PIECE - 1);
}

/** Returns the start of the next line or piece. Unlike a terminator, a cut occupies no byte. */
export function getNextStart(end: i32, cut: i32): i32 {
  return end + i32(end != cut);
}

export function getLineEnd(line: i32): i32 {
  return load<i32>(line, L.LINE_ENDS);
}

export function getLineStart(line: i32): i32 {
  return load<i32>(line, L.LINE_ENDS - 4) + 1;
}

/** Returns the address of the first terminator from `start`, or `cut` if there is none before it. */
export function findLineEnd(start: i32, cut: i32, terminator: i32): i32 {
  const terminators = splat(terminator);
  for (let address = start; address < cut; address += 32) {
    const ends = matchLanes(address, terminators) | (matchLanes(address + 16, terminators) << 16);
    if (ends) return min(cut, address + ctz(ends));
  }
  return cut;
}

/** Fills LINE_ENDS from at most PIECE bytes and returns the column's size in bytes. */
export function listLineEnds(start: i32, end: i32, terminator: i32): i32 {
  const terminators = splat(terminator);
  let list: i32 = L.LINE_ENDS;
  store<i32>(list - 4, start - 1);
  for (let address = start; address < end; address += 64) {
    const low: u32 = matchLanes(address, terminators) | (matchLanes(address + 16, terminators) << 16);
    const high: u32 = matchLanes(address + 32, terminators) | (matchLanes(address + 48, terminators) << 16);
    list = inline.always(appendBits(list, address, (<u64>low) | ((<u64>high) << 32)));
  }
  while (load<i32>(list - 4) >= end) list -= 4;
  return list - L.LINE_ENDS;
}
