/** The hash table of the prefix cache. A key is the first bytes of a line, with digits normalized. */
import { maskFirstLanes, splat } from './lanes';
import * as L from './layout';

/** Loads 16 key bytes. Digits become 9, other bytes a higher value, and bytes past `length` 0. */
function loadKeyPart(start: i32, length: i32, offset: i32): v128 {
  const normalized = i8x16.max_u(i8x16.sub(v128.load(start + offset), splat(0x30)), splat(9));
  return v128.and(normalized, maskFirstLanes(length - offset));
}

/** Trailing zero parts do not change the result, so a short key can omit them. */
function mixKeyParts(first: v128, later: v128): v128 {
  return i64x2.add(first, i64x2.shl(later, 1));
}

function getIndexSlot(mixed: v128): i32 {
  const hash =
    i64x2.extract_lane(mixed, 0) * 0x9e3779b97f4a7c15 + i64x2.extract_lane(mixed, 1) * 0xff51afd7ed558ccd;
  return 2 * <i32>(hash >>> (64 - L.CACHE_INDEX_BITS));
}

function getCandidateEntry(mixed: v128): i32 {
  return L.CACHE_ENTRIES + L.ENTRY_SIZE * <i32>load<u16>(getIndexSlot(mixed), L.CACHE_INDEX);
}

function diffKeyParts(first: v128, second: v128, address: i32): v128 {
  return v128.or(v128.xor(first, v128.load(address)), v128.xor(second, v128.load(address, 16)));
}

/** Returns the entry with this key, or 0. Loads only the parts that a key of `maxLength` bytes has. */
export function findEntry(start: i32, length: i32, maxLength: i32): i32 {
  const first = loadKeyPart(start, length, 0);
  if (maxLength <= 16) {
    const entry = getCandidateEntry(first);
    return v128.any_true(v128.xor(first, v128.load(entry))) ? 0 : entry;
  }
  const second = loadKeyPart(start, length, 16);
  if (maxLength <= 32) {
    const entry = getCandidateEntry(mixKeyParts(first, second));
    return v128.any_true(diffKeyParts(first, second, entry)) ? 0 : entry;
  }
  const third = loadKeyPart(start, length, 32);
  const fourth = loadKeyPart(start, length, 48);
  const entry = getCandidateEntry(mixKeyParts(first, mixKeyParts(second, mixKeyParts(third, fourth))));
  return v128.any_true(v128.or(diffKeyParts(first, second, entry), diffKeyParts(third, fourth, entry + 32)))
    ? 0
    : entry;
}

export function clearPrefixCache(): void {
  memory.fill(L.CACHE_INDEX, 0, 2 << L.CACHE_INDEX_BITS);
}

/** Entry 0 stays empty, so an empty index slot never matches. */
let newestIndex = 0;

/** Evicts the oldest entry and returns it with this key. */
export function addEntry(start: i32, length: i32): i32 {
  newestIndex = 1 + (newestIndex % (L.MAX_CACHE_ENTRIES - 1));
  const entry = L.CACHE_ENTRIES + L.ENTRY_SIZE * newestIndex;
  let mixed = splat(0);
  for (let offset = L.MAX_KEY_BYTES - 16; offset >= 0; offset -= 16) {
    v128.store(entry + offset, loadKeyPart(start, length, offset));
    mixed = mixKeyParts(v128.load(entry + offset), mixed);
  }
  store<u16>(getIndexSlot(mixed), newestIndex, L.CACHE_INDEX);
  return entry;
}
