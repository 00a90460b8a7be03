/**
 * Returns the slot of an open-addressed index that points at the record with `key`, or the empty slot for it.
 * Records start with their key. No index is ever more than half full.
 */
export function findSlot(index: i32, bits: u32, key: u64): i32 {
  let position = <u32>((key * 0x9e3779b97f4a7c15) >> (64 - bits));
  while (true) {
    const slot = index + 4 * position;
    const record = load<u32>(slot);
    // The usual outcome is tested first. An empty slot points at address 0, which may be read.
    if (load<u64>(record) == key) return slot;
    if (!record) return slot;
    position = (position + 1) & ((1 << bits) - 1);
  }
}
