/** Appends 32-bit words to a list without unpredictable branches. Each function returns the new end address. */

/** Always writes `word`. If `condition` is false, the next append overwrites it. */
export function appendIf(list: i32, word: i32, condition: bool): i32 {
  store<i32>(list, word);
  return list + 4 * i32(condition);
}

/** Appends `base` plus the index of each set bit. */
export function appendBits(list: i32, base: i32, bits: u64): i32 {
  let entry = list;
  let remaining = bits;
  // Writing surplus entries avoids a branch; the next append overwrites them.
  do {
    store<i32>(entry, base + <i32>ctz(remaining));
    remaining &= remaining - 1;
    store<i32>(entry, base + <i32>ctz(remaining), 4);
    remaining &= remaining - 1;
    store<i32>(entry, base + <i32>ctz(remaining), 8);
    remaining &= remaining - 1;
    entry += 12;
  } while (remaining);
  return list + 4 * <i32>popcnt(bits);
}
