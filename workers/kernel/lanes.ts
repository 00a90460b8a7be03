/** Helpers for 16-byte vectors. */
import * as L from './layout';

export function initVectorConstants(): void {
  memory.fill(L.LEADING_ONES, 255, L.MAX_KEY_BYTES);
  for (let byte = 0; byte < 256; byte++) memory.fill(L.SPLATS + 16 * byte, <u8>byte, 16);
}

/**
 * V8 rebuilds a vector constant at each use, in three slow instructions. A load takes one and is hoisted out of
 * loops.
 */
export function splat(byte: i32): v128 {
  return v128.load(L.SPLATS + 16 * byte);
}

/** Like `splat` for any constant: XOR with a loaded zero hides it from V8's constant folding. */
export function hideConstant(constant: v128): v128 {
  return v128.xor(constant, splat(0));
}

/**
 * Maps letters of either case to 1 to 26, and digits, spaces and most punctuation to 0. `lowerCase` is
 * splat(0x20) and `beforeA` is splat(0x60).
 */
export function foldLetters(bytes: v128, lowerCase: v128, beforeA: v128): v128 {
  return i8x16.sub_sat_u(v128.or(bytes, lowerCase), beforeA);
}

/** Returns a mask of the first `count` lanes. `count` may range from -48 to 64. */
export function maskFirstLanes(count: i32): v128 {
  return v128.load(L.MAX_KEY_BYTES - count, L.LEADING_ONES);
}

export function matchLanes(address: i32, expected: v128): i32 {
  return i8x16.bitmask(i8x16.eq(v128.load(address), expected));
}

export function sumLanes(lanes: v128): u32 {
  const halves = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.add(halves, i32x4.shuffle(halves, halves, 1, 0, 3, 2)), 0);
}
