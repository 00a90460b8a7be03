/**
 * Prefilter for the literal search. Text is folded to letters and separators, and the 4-gram at every second
 * position is tested against a bit filter. No match is lost, since each literal has two adjacent grams in the
 * filter.
 */
import { hideConstant, foldLetters, splat } from './lanes';
import * as L from './layout';
import { appendBits, appendIf } from './lists';

// The top bits of a hash select a filter byte. The next three, which lie in its low half, select a bit of that
// byte.
const BIT_SHIFT = 32 - L.GRAM_FILTER_BITS;
const BYTE_SHIFT = BIT_SHIFT + 3;

/** Writes the text to FOLDED, with letters as 1 to 26, other bytes as 0, and a separator on both sides. */
export function foldText(start: i32, length: i32): void {
  for (let offset: i32 = 0; offset < length; offset += 16) {
    const symbols = foldLetters(v128.load(start + offset), splat(0x20), splat(0x60));
    const isLetter = i8x16.eq(i8x16.min_u(symbols, splat(26)), symbols);
    v128.store(offset, v128.and(symbols, isLetter), L.FOLDED);
  }
  v128.store(length, splat(0), L.FOLDED);
}

/** Loads the filter's byte for each of four hashes into every fourth lane. */
function loadFilterBytes(hashes: v128): v128 {
  const byteIndexes = i32x4.shr_u(hashes, BYTE_SHIFT);
  let bytes = splat(0);
  bytes = v128.load8_lane(i32x4.extract_lane(byteIndexes, 0), bytes, 0, L.GRAM_FILTER);
  bytes = v128.load8_lane(i32x4.extract_lane(byteIndexes, 1), bytes, 4, L.GRAM_FILTER);
  bytes = v128.load8_lane(i32x4.extract_lane(byteIndexes, 2), bytes, 8, L.GRAM_FILTER);
  return v128.load8_lane(i32x4.extract_lane(byteIndexes, 3), bytes, 12, L.GRAM_FILTER);
}

/** Returns a bit for each even position of the 16 from `address` whose gram is in the filter. */
function testGrams(address: i32, multiplier: v128, powers: v128): u64 {
  const first = i32x4.mul(v128.load(address), multiplier);
  const second = i32x4.mul(v128.load(address, 2), multiplier);
  const bytes = v128.or(loadFilterBytes(first), i32x4.shl(loadFilterBytes(second), 16));
  const lowHalves = i16x8.shuffle(first, second, 0, 8, 2, 10, 4, 12, 6, 14);
  const bits = i16x8.shr_u(i16x8.shl(lowHalves, 16 - BYTE_SHIFT), 16 - 3);
  return <u16>~i8x16.bitmask(i8x16.eq(v128.and(bytes, i8x16.swizzle(powers, bits)), splat(0)));
}

function isInFilter(address: i32): u32 {
  const bit = (load<u32>(address) * L.GRAM_MULTIPLIER) >>> BIT_SHIFT;
  return (load<u32>((bit >>> 5) << 2, L.GRAM_FILTER) >>> bit) & 1;
}

/** Lists in CANDIDATES the addresses in FOLDED of grams that pass the filter. Returns the end of the list. */
export function listCandidates(length: i32): i32 {
  const multiplier = hideConstant(i32x4.splat(L.GRAM_MULTIPLIER));
  const powers = hideConstant(i64x2.splat(0x8040201008040201));
  const end = L.FOLDED + length;
  let candidatesEnd: i32 = L.CANDIDATES;
  for (let address: i32 = L.FOLDED - 1; address < end; address += 32) {
    const low = inline.always(testGrams(address, multiplier, powers));
    candidatesEnd = inline.always(
      appendBits(
        candidatesEnd,
        address,
        low | (inline.always(testGrams(address + 16, multiplier, powers)) << 16),
      ),
    );
  }
  // Most candidates are false positives, with no adjacent gram in the filter.
  let confirmedEnd: i32 = L.CANDIDATES;
  for (let entry: i32 = L.CANDIDATES; entry < candidatesEnd; entry += 4) {
    const address = load<i32>(entry);
    confirmedEnd = appendIf(
      confirmedEnd,
      address,
      ((isInFilter(address - 1) | isInFilter(address + 1)) & u32(address < end)) != 0,
    );
  }
  return confirmedEnd;
}
