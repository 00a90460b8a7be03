/** The rank and template sets of the viewer's filters. */
import { splat } from './lanes';
import * as S from './select-layout';
import { isDigit } from './numbers';

export let rankRangeCount: i32 = S.ANY;
export let templateRangeCount: i32 = S.ANY;

export function setFilterSets(newRankRangeCount: i32, newTemplateRangeCount: i32): void {
  rankRangeCount = newRankRangeCount;
  templateRangeCount = newTemplateRangeCount;
}

/** A binary search without branches, which would be mispredicted on every line. */
function overlapsSet(set: i32, count: i32, first: u32, last: u32): bool {
  let range = set;
  for (let remaining = count; remaining > 1; remaining -= remaining >> 1) {
    const middle = range + 8 * (remaining >> 1);
    range = select<i32>(middle, range, load<u32>(middle) <= last);
  }
  return count > 0 && load<u32>(range) <= last && load<u32>(range, 4) >= first;
}

export function isTemplateSelected(template: u32): bool {
  return overlapsSet(S.FILTER_TEMPLATES, templateRangeCount, template, template);
}

export function isRankSelected(rank: i32): bool {
  return rank >= 0 && overlapsSet(S.FILTER_RANKS, rankRangeCount, rank, rank);
}

let numberEnd: i32 = 0;

function readNumber(start: i32): u32 {
  let value: u64 = 0;
  for (numberEnd = start; isDigit(numberEnd); numberEnd++)
    value = min<u64>(10 * value + load<u8>(numberEnd) - 0x30, u32.MAX_VALUE);
  return <u32>value;
}

/** Whether a list such as `0-3,7` contains a selected rank. */
function listsSelectedRank(start: i32): bool {
  for (let address = start; isDigit(address); address = numberEnd + 1) {
    const first = readNumber(address);
    const last = load<u8>(numberEnd) == 0x2d && isDigit(numberEnd + 1) ? readNumber(numberEnd + 1) : first;
    if (overlapsSet(S.FILTER_RANKS, rankRangeCount, first, last)) return true;
    if (load<u8>(numberEnd) != 0x2c) break;
  }
  return false;
}

/** Skips the plural and the separators before the number in `tasks 3`, `rank=3` or `rank  : 3`. */
function skipToNumber(wordEnd: i32): i32 {
  let address = wordEnd + <i32>((load<u8>(wordEnd) | 0x20) == 0x73);
  while (load<u8>(address) == 0x20 || load<u8>(address) == 0x3a || load<u8>(address) == 0x3d) address++;
  return address;
}

const RANK: u32 = 0x6b6e6172;
const TASK: u32 = 0x6b736174;

/** Returns the end of the first `rank` or `task` from `start` that precedes a selected rank, or `end + 1`. */
export function findRankMention(start: i32, end: i32): i32 {
  // Both words end in k, a rare letter.
  for (let address = start; address < end; address += 16) {
    let found = i8x16.bitmask(i8x16.eq(v128.or(v128.load(address), splat(0x20)), splat(0x6b)));
    for (; found; found &= found - 1) {
      const wordEnd = address + ctz(found) + 1;
      const word = load<u32>(wordEnd - 4) | 0x20202020;
      if ((word == RANK || word == TASK) && listsSelectedRank(skipToNumber(wordEnd))) return wordEnd;
    }
  }
  return end + 1;
}
