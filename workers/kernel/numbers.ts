/** Reads numbers from text, without a branch for each digit. */
import { splat } from './lanes';

const NO_SHORT_NUMBER: u32 = 1000;

export function isDigit(address: i32): bool {
  return <u32>load<u8>(address) - 0x30 < 10;
}

/** Converts up to eight digits at once: pairs, then fours, then all, by three multiplications. */
function parseShortDecimal(start: i32, length: i32): i32 {
  let digits = (load<u64>(start) & 0x0f0f0f0f0f0f0f0f) << u64(-8 * length);
  digits = ((digits * 2561) >> 8) & 0x00ff00ff00ff00ff;
  digits = ((digits * 6553601) >> 16) & 0x0000ffff0000ffff;
  return <i32>((digits * 42949672960001) >> 32);
}

/** Returns the value of a run of digits, or -1 if it is empty or exceeds i32.MAX_VALUE. */
export function parseDecimal(start: i32, end: i32): i32 {
  const length = end - start;
  if (<u32>(length - 1) < 8) return parseShortDecimal(start, length);
  if (!length || length > 10) return -1;
  const value = <i64>parseShortDecimal(start, length - 8) * 100000000 + parseShortDecimal(end - 8, 8);
  return value > i32.MAX_VALUE ? -1 : <i32>value;
}

/** Returns a bit for each of the 64 bytes from `address` that lies in [`lowest`, `lowest + count`). */
function matchByteRange(address: i32, lowest: i32, count: i32): u64 {
  // The addition moves the range to the bottom of the signed range, so one comparison tests it.
  const shift = splat(128 - lowest);
  const limit = splat((128 + count) & 255);
  const a = i8x16.bitmask(i8x16.lt_s(i8x16.add(v128.load(address), shift), limit));
  const b = i8x16.bitmask(i8x16.lt_s(i8x16.add(v128.load(address, 16), shift), limit));
  const c = i8x16.bitmask(i8x16.lt_s(i8x16.add(v128.load(address, 32), shift), limit));
  const d = i8x16.bitmask(i8x16.lt_s(i8x16.add(v128.load(address, 48), shift), limit));
  return (<u64>(<u32>(a | (b << 16)))) | ((<u64>(c | (d << 16))) << 32);
}

/**
 * Returns the last number of up to three digits in the final 64 bytes (a signal or exit code), or
 * NO_SHORT_NUMBER.
 */
export function findLastShortNumber(start: i32, end: i32): u32 {
  if (start == end) return NO_SHORT_NUMBER;
  const digits = matchByteRange(end - 64, 0x30, 10) & (u64.MAX_VALUE << (<u64>max(0, start + 64 - end)));
  // The next byte is `a` or above: the `m` of a colour code, or a unit.
  const hasSuffix = matchByteRange(end - 64 + 1, 0x61, 0x100 - 0x61);
  // Three more digits precede it.
  const tooLong = (digits << 1) & (digits << 2) & (digits << 3);
  const lastDigits = digits & ~(digits >> 1) & ~hasSuffix & ~tooLong;
  if (!lastDigits) return NO_SHORT_NUMBER;
  const after = clz(lastDigits);
  const length = <i32>clz(~(digits << after));
  return parseShortDecimal(end - <i32>after - length, length);
}
