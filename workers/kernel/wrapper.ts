/** Matches a wrapper pattern, as `src/scan/wrappers` learns it. A pattern treats all digits alike. */
import * as L from './layout';
import { isDigit } from './numbers';
import { beginParse, continueParse, skipDecoration, startsWithProcess } from './prefix';
import { clearPrefixCache } from './prefix-cache-table';

const MAX_GROUP_LENGTH: i32 = 200;

/** The last match depended on no byte at or after this address. */
let dependencyEnd: i32 = 0;
/** The digits that WRAPPER_RANK matched, or 0. */
let rankStart: i32 = 0;
let rankEnd: i32 = 0;

/** Letters, digits, `_`, `-`, `.` and `/`. */
function isWordByte(address: i32): bool {
  const byte = <u32>load<u8>(address);
  return (byte | 0x20) - 0x61 < 26 || byte - 0x2d < 13 || byte == 0x5f;
}

function skipRun(operator: i32, start: i32, closing: u8): i32 {
  let address = start;
  const limit = start + MAX_GROUP_LENGTH;
  if (operator == L.WRAPPER_WORD) while (address < limit && isWordByte(address)) address++;
  else if (operator == L.WRAPPER_GROUP)
    while (address < limit && load<u8>(address) >= 0x20 && load<u8>(address) != closing) address++;
  else while (address < limit && isDigit(address)) address++;
  return address;
}

/** Returns the end of the NUL-terminated `pattern`'s match at `start`, or `start` if it does not match. */
function skipWrapper(pattern: i32, start: i32, limit: i32): i32 {
  let address = start;
  let isMatch = true;
  rankStart = 0;
  for (let next = pattern; isMatch && load<u8>(next); next++) {
    const operator = <i32>load<u8>(next);
    const runStart = address;
    if (operator == L.WRAPPER_BLANKS) address = skipDecoration(address, limit);
    else if (operator > L.WRAPPER_RANK) address += i32(load<u8>(address) == operator);
    // A group matches any text, but `[host:pid]` on a line without the wrapper is the line's own.
    else if (operator != L.WRAPPER_GROUP || !startsWithProcess(address - 1))
      address = skipRun(operator, address, load<u8>(next, 1));
    if (operator == L.WRAPPER_RANK) {
      rankStart = runStart;
      rankEnd = address;
    }
    isMatch = address <= limit && (address > runStart || operator == L.WRAPPER_BLANKS);
  }
  // It takes three bytes to rule out a byte-order mark.
  dependencyEnd = address + 3;
  if (!isMatch) rankStart = 0;
  return isMatch ? address : start;
}

/** Makes the pattern in WRAPPER_INPUT that of the file to scan or filter. */
export function setWrapper(): void {
  if (!memory.compare(L.WRAPPER, L.WRAPPER_INPUT, L.WRAPPER_BYTES)) return;
  memory.copy(L.WRAPPER, L.WRAPPER_INPUT, L.WRAPPER_BYTES);
  clearPrefixCache();
}

export function hasWrapper(): bool {
  return load<u8>(L.WRAPPER) != 0;
}

/** Returns the length of the match of the pattern in WRAPPER_INPUT, or 0. */
export function measureWrapper(start: i32, limit: i32): i32 {
  beginParse(start);
  return skipWrapper(L.WRAPPER_INPUT, start, limit) - start;
}

/** Like `readPrefixes`, for the start of a line of the current file. */
export function readLinePrefixes(start: i32, limit: i32): i32 {
  beginParse(start);
  if (!hasWrapper()) return continueParse(start, limit, start);
  const end = skipWrapper(L.WRAPPER, start, limit);
  if (rankStart) {
    store<i32>(L.IDENTITY + L.FIELD_RANK, rankStart);
    store<i32>(L.IDENTITY + L.FIELD_RANK, rankEnd, 4);
  }
  return continueParse(end, limit, dependencyEnd);
}
