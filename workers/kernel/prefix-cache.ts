/**
 * Caches the result of prefix parsing. The key is the bytes that the parse depended on, with digits normalized.
 * A log has few distinct keys, and one lookup replaces a trie walk with unpredictable branches. Where a form
 * distinguishes digits, as `[[7,0],3]` from `[[7,1],3]`, the entry stores those digits as guard bytes.
 *
 * The key length is predicted from the hash of the whole line. A misprediction only costs a trie walk, since no
 * key is shorter than the bytes that its parse depended on.
 */
import { addEntry, findEntry } from './prefix-cache-table';
import * as L from './layout';
import { getLineEnd, getLineStart } from './line-ends';
import { isCacheable, guardAddress, guardMask, dependencyEnd } from './prefix';

/** Tolerated overestimate of a key length: prefixes of one form differ in the widths of their numbers. */
const MAX_EXCESS_BYTES: i32 = 8;

function getHintIndex(lineHash: u32): i32 {
  return (lineHash * 0x9e3779b1) >>> (32 - L.HINT_BITS);
}

/** A hint stores the length minus 1, so no key is empty. A key ends at the line terminator at the latest. */
export function predictKeyLength(lineHash: u32, lineLength: i32): i32 {
  return 1 + min<i32>(load<u8>(getHintIndex(lineHash), L.KEY_LENGTH_HINTS), lineLength);
}

/** Grows the hint to fit every line with this hash. Shrinks it when the key would include variable message text. */
function updateHint(lineHash: u32, requiredLength: i32, predictedLength: i32): void {
  if (requiredLength > predictedLength || requiredLength + MAX_EXCESS_BYTES < predictedLength)
    store<u8>(getHintIndex(lineHash), requiredLength - 1, L.KEY_LENGTH_HINTS);
}

function matchesGuard(entry: i32, start: i32): bool {
  const digits =
    load<u64>(start + load<i32>(entry, L.ENTRY_GUARD_OFFSET)) & load<u64>(entry, L.ENTRY_GUARD_MASK);
  return digits == load<u64>(entry, L.ENTRY_GUARD_BYTES);
}

/**
 * On a cache hit, fills `spans` and converts the line hash to the message hash. `maxLength` is constant for the
 * batch, so the branches on it are predicted.
 */
export function lookUpPrefix(line: i32, spans: i32, maxLength: i32): bool {
  const start = getLineStart(line);
  const length = load<i32>(line, L.KEY_LENGTHS);
  const entry = inline.always(findEntry(start, length, maxLength));
  if (!entry) return false;
  if (length != load<i32>(entry, L.ENTRY_KEY_LENGTH)) return false;
  if (!matchesGuard(entry, start)) return false;
  v128.store(spans, i32x4.add(v128.load(entry, L.ENTRY_SPANS), i32x4.splat(start)));
  store<i32>(spans, start + load<i32>(entry, L.ENTRY_SPANS + L.SPAN_MESSAGE), L.SPAN_MESSAGE);
  store<u32>(line, load<u32>(line, L.HASHES) + load<u32>(entry, L.ENTRY_HASH_DELTA), L.HASHES);
  return true;
}

/** Admission filter: lines that never repeat must not evict the entries of lines that do. */
function testAndMarkSeen(lineHash: u32): bool {
  const address = L.HASHES_SEEN + 2 * getHintIndex(lineHash);
  const seen = load<u16>(address) == <u16>lineHash;
  store<u16>(address, lineHash);
  return seen;
}

/** Caches the most recent prefix parse. The spans and message hash of `line` must already be written. */
export function cachePrefix(line: i32, spans: i32, lineHash: u32): void {
  const start = getLineStart(line);
  const requiredLength = min(dependencyEnd, getLineEnd(line) + 1) - start;
  if (!testAndMarkSeen(lineHash) || !isCacheable || requiredLength > L.MAX_KEY_BYTES) return;
  const predictedLength = predictKeyLength(lineHash, getLineEnd(line) - start);
  updateHint(lineHash, requiredLength, predictedLength);

  const length = max(requiredLength, predictedLength);
  const entry = addEntry(start, length);
  for (let field = 0; field <= L.SPAN_MESSAGE; field += 4)
    store<i32>(entry + field, load<i32>(spans + field) - start, L.ENTRY_SPANS);
  store<u32>(entry, load<u32>(line, L.HASHES) - lineHash, L.ENTRY_HASH_DELTA);
  store<i32>(entry, length, L.ENTRY_KEY_LENGTH);
  store<i32>(entry, guardAddress - start, L.ENTRY_GUARD_OFFSET);
  store<u64>(entry, guardMask, L.ENTRY_GUARD_MASK);
  store<u64>(entry, load<u64>(guardAddress) & guardMask, L.ENTRY_GUARD_BYTES);
}
