/** Finds the viewer's search strings, ignoring ASCII case and colour codes. */
import { matchLanes, splat } from './lanes';
import * as S from './select-layout';

const ESCAPE: i8 = 0x1b;
/** Bounds the work per candidate in a long run of escape sequences. */
const MAX_MATCH_BYTES = 512;

let needlesEnd: i32 = S.NEEDLES;

export function setNeedles(count: i32): void {
  needlesEnd = S.NEEDLES + count * S.NEEDLE_SIZE;
}

export function hasNeedles(): bool {
  return needlesEnd > S.NEEDLES;
}

export function resetNeedleMatches(): void {
  for (let needle: i32 = S.NEEDLES; needle < needlesEnd; needle += S.NEEDLE_SIZE)
    store<i32>(needle, 0, S.NEEDLE_NEXT);
}

/** Returns the end of the control sequence `ESC [ parameters letter` at `start`, or `start` if there is none. */
function skipControlSequence(start: i32, limit: i32): i32 {
  if (load<i8>(start) != ESCAPE || load<u8>(start, 1) != 0x5b) return start;
  let address = start + 2;
  while (address < limit && <u32>load<u8>(address) - 0x30 < 16) address++;
  return address < limit && ((<u32>load<u8>(address)) | 0x20) - 0x61 < 26 ? address + 1 : start;
}

function matchesAt(text: i32, length: i32, start: i32): bool {
  for (let index = 0, address = start; index < length;) {
    const byte = <u32>load<u8>(address);
    if ((byte - 0x41 < 26 ? byte | 0x20 : byte) == load<u8>(text + index)) {
      index++;
      address++;
    } else {
      const end = index ? skipControlSequence(address, start + MAX_MATCH_BYTES) : address;
      if (end == address) return false;
      address = end;
    }
  }
  return true;
}

function matchIgnoringCase(address: i32, byte: v128): v128 {
  return i8x16.eq(v128.or(v128.load(address), splat(0x20)), byte);
}

/** Tests three needle bytes before the full comparison: two give too many false positives in numeric text. */
function findNeedle(needle: i32, from: i32, to: i32): i32 {
  const length = load<i32>(needle, S.NEEDLE_LENGTH);
  const text = needle + S.NEEDLE_TEXT;
  const first = i8x16.splat(load<i8>(text) | 0x20);
  const middle = i8x16.splat(load<i8>(text + (length >> 1)) | 0x20);
  const last = i8x16.splat(load<i8>(text + length - 1) | 0x20);
  const escapes = splat(ESCAPE);
  for (let address = from; address < to; address += 16) {
    const ends = v128.and(matchIgnoringCase(address, first), matchIgnoringCase(address + length - 1, last));
    let found = i8x16.bitmask(v128.and(ends, matchIgnoringCase(address + (length >> 1), middle)));
    for (found |= matchLanes(address, escapes); found; found &= found - 1) {
      const candidate = address + ctz(found);
      // A match that contains an escape sequence starts less than `length` bytes before the first.
      const firstStart = load<i8>(candidate) == ESCAPE ? max(from, candidate - length + 1) : candidate;
      for (let start = firstStart; start <= candidate; start++)
        if (matchesAt(text, length, start)) return start;
    }
  }
  return to;
}

/** Returns the start of the next match, or `to`. Each needle caches its next match, so it searches no byte twice. */
export function findNextNeedle(from: i32, to: i32): i32 {
  let nearest = to;
  for (let needle: i32 = S.NEEDLES; needle < needlesEnd; needle += S.NEEDLE_SIZE) {
    if (load<i32>(needle, S.NEEDLE_NEXT) < from)
      store<i32>(needle, findNeedle(needle, from, to), S.NEEDLE_NEXT);
    nearest = min(nearest, load<i32>(needle, S.NEEDLE_NEXT));
  }
  return nearest;
}
