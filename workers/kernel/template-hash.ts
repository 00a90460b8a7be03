/**
 * The template hash of a message: a hash of its words that ignores numbers, hex strings and spacing of any
 * length.
 *
 * Each letter from g to w, and each non-ASCII byte, adds a term computed from itself and its two neighbours.
 * Other bytes add no term, so digits and `0xdeadbeef` are ignored without being removed. The terms are summed,
 * so the result does not depend on SIMD lane alignment. Sessions store these hashes: they must not change.
 */

import { maskFirstLanes, hideConstant, foldLetters, splat, sumLanes } from './lanes';
import * as L from './layout';

// Adding the first moves g to w (7 to 23) to the bottom of the signed range, where one comparison finds them.
const G_TO_BOTTOM = 128 - 7;
const PAST_W = G_TO_BOTTOM + 24;
const LEFT_FACTOR: i16 = 0x6b35;
const RIGHT_FACTOR: i16 = 0x2f9d;
const LAUNCHER_TERM: u32 = 4;

function maskHashedLanes(bytes: v128, symbols: v128, shift: v128, pastW: v128): v128 {
  return v128.or(i8x16.lt_s(i8x16.add(symbols, shift), pastW), i8x16.lt_s(bytes, i8x16.splat(0)));
}

function zipLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function zipHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** The product of two scrambled pairs: not linear in any letter, and 0 where the first pair is masked. */
function mixPairs(left: v128, leftFactor: v128, right: v128, rightFactor: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.mul(left, leftFactor), i16x8.mul(right, rightFactor));
}

/** Returns the sum of the terms from `start` to `end`, and writes the prefix sums to SUMS. */
export function sumTerms(start: i32, end: i32): u32 {
  const lowerCase = splat(0x20);
  const beforeA = splat(0x60);
  const shift = splat(G_TO_BOTTOM);
  const pastW = splat(PAST_W);
  const ones = splat(255);
  const leftFactor = hideConstant(i16x8.splat(LEFT_FACTOR));
  const rightFactor = hideConstant(i16x8.splat(RIGHT_FACTOR));
  // The last block ends at `end`, so only the first is partial.
  const leadingBytes = (start - end) & 15;
  let laneMask = v128.not(maskFirstLanes(leadingBytes));
  let sums = splat(0);
  for (
    let address = start - leadingBytes - 1, sumsOffset = 0;
    address + 1 < end;
    address += 16, sumsOffset += 32
  ) {
    const bytes = v128.load(address, 1);
    const symbols = foldLetters(bytes, lowerCase, beforeA);
    const hashed = v128.and(maskHashedLanes(bytes, symbols, shift, pastW), laneMask);
    const centre = v128.and(symbols, hashed);
    const before = v128.and(foldLetters(v128.load(address), lowerCase, beforeA), hashed);
    const after = foldLetters(v128.load(address, 2), lowerCase, beforeA);
    sums = i32x4.add(sums, mixPairs(zipLow(centre, before), leftFactor, zipLow(centre, after), rightFactor));
    v128.store(sumsOffset, sums, L.SUMS + 16);
    sums = i32x4.add(
      sums,
      mixPairs(zipHigh(centre, before), leftFactor, zipHigh(centre, after), rightFactor),
    );
    v128.store(sumsOffset, sums, L.SUMS + 32);
    laneMask = ones;
  }
  return sumLanes(sums);
}

/**
 * After `sumTerms` over whole blocks: returns the sum up to the terminator at `offset`. Each word of SUMS adds
 * the terms of two bytes to the word four before it, so any four adjacent words contain all terms so far. A
 * terminator adds no term, so no byte pair contributes to two lines.
 */
export function getSumBefore(offset: i32): u32 {
  return sumLanes(v128.load(((offset + 1) >> 1) << 2, L.SUMS));
}

/** The launcher repeats its daemons' messages, and its lines need a different template. */
export function getIdentityTerm(): u32 {
  return load<i32>(L.IDENTITY + L.IDENTITY_KIND) == L.KIND_LAUNCHER ? LAUNCHER_TERM : 0;
}

/** Long lines are often all numbers, and skipping them is faster than summing zero terms. */
function skipUnhashed(start: i32, end: i32): i32 {
  let address = start;
  for (; address + 16 < end; address += 16) {
    const bytes = v128.load(address);
    const symbols = foldLetters(bytes, splat(0x20), splat(0x60));
    if (v128.any_true(maskHashedLanes(bytes, symbols, splat(G_TO_BOTTOM), splat(PAST_W)))) break;
  }
  return address;
}

/** IDENTITY must hold the result of parsing this line's prefixes. */
export function hashMessage(start: i32, end: i32): u32 {
  return sumTerms(skipUnhashed(start, end), end) + getIdentityTerm();
}
