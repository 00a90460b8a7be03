/** The bounded template table. A known template costs one lookup; only a new one is searched for literals. */
import * as L from './layout';
import { addSeamHits, findLiterals } from './literals';
import { findLastShortNumber } from './numbers';
import { findSlot } from './table';

/** A literal may extend past the cut of a long line. */
const CUT_OVERLAP_BYTES: i32 = 256;

/** Record 0 is the overflow record: it counts the lines whose templates were not stored. */
export let templateCount = 1;
let plainCount = 0;
let literalTemplatesEnd: i32 = L.LITERAL_TEMPLATES;
let dirtySlotsEnd: i32 = L.DIRTY_SLOTS;
export let slotListEnd: i32 = L.TEMPLATE_SLOT_LISTS;

export function resetTemplates(literalCount: i32): void {
  memory.fill(L.TEMPLATE_INDEX, 0, 4 << L.TEMPLATE_INDEX_BITS);
  memory.fill(L.TEMPLATES, 0, templateCount * L.TEMPLATE_SIZE);
  memory.fill(L.SLOTS, 0, 2 * literalCount * L.SLOT_SIZE);
  store<u8>(L.TEMPLATES, L.OVER_QUOTA, L.TEMPLATE_ORDINAL);
  templateCount = 1;
  plainCount = 0;
  slotListEnd = L.TEMPLATE_SLOT_LISTS;
  literalTemplatesEnd = L.LITERAL_TEMPLATES;
  dirtySlotsEnd = L.DIRTY_SLOTS;
}

/** At the limit, only a message that contains a literal can add a template. */
export function isPlainTemplateLimitReached(): bool {
  return plainCount == L.MAX_PLAIN_TEMPLATES;
}

function recordLastLine(record: i32, start: i32, line: u32): void {
  if (!load<u32>(record, L.SLOT_LAST)) {
    store<u32>(dirtySlotsEnd, record);
    dirtySlotsEnd += 4;
  }
  store<u32>(record, start, L.SLOT_LAST);
  store<u32>(record, line, L.SLOT_LAST_LINE);
}

function addTemplate(slot: i32, key: u64, start: i32, end: i32, line: u32): i32 {
  const template = L.TEMPLATES + L.TEMPLATE_SIZE * templateCount++;
  store<u32>(slot, template);
  store<u64>(template, key, L.TEMPLATE_KEY);
  store<u32>(template, start, L.TEMPLATE_FIRST);
  store<u32>(template, end, L.TEMPLATE_FIRST_END);
  store<u32>(template, line, L.TEMPLATE_FIRST_LINE);
  return template;
}

/** Lists the distinct slots of the latest hits at `slotListEnd`, and returns their number. */
function listSlots(hitCount: i32, partialBit: u32, start: i32, line: u32): i32 {
  let count = 0;
  for (let hit = 0; hit < hitCount && slotListEnd + 2 * count < L.TEMPLATE_SLOT_LISTS_END; hit++) {
    const slot = load<u32>(L.HITS + 8 * hit) | partialBit;
    const record = L.SLOTS + slot * L.SLOT_SIZE;
    if (load<u32>(record, L.SLOT_LAST) == start) continue;
    recordLastLine(record, start, line);
    store<u16>(slotListEnd + 2 * count++, slot);
  }
  return count;
}

/** Counts a new template against the quota of each listed slot. Returns its lowest ordinal, or OVER_QUOTA. */
function claimQuotas(slotCount: i32): u32 {
  let ordinal: u32 = L.OVER_QUOTA;
  for (let index = 0; index < slotCount; index++) {
    const slot = <u32>load<u16>(slotListEnd + 2 * index);
    const record = L.SLOTS + slot * L.SLOT_SIZE;
    const previousCount = load<u32>(record, L.SLOT_TEMPLATE_COUNT);
    if (previousCount >= <u32>(slot & 1 ? L.PARTIAL_MATCH_QUOTA : L.FULL_MATCH_QUOTA)) continue;
    store<u32>(record, previousCount + 1, L.SLOT_TEMPLATE_COUNT);
    ordinal = min(ordinal, previousCount);
  }
  return ordinal;
}

function hasVariantSlot(slotCount: i32): bool {
  for (let index = 0; index < slotCount; index++) {
    const slot = <u32>load<u16>(slotListEnd + 2 * index);
    if (!(slot & 1) && load<u8>(slot >> 1, L.LITERAL_HAS_VARIANTS)) return true;
  }
  return false;
}

/**
 * Searches a message with an unknown template for literals. Stores the template if it is within a slot's quota
 * or the table has capacity, and returns its record or the overflow record.
 */
export function registerTemplate(
  slot: i32,
  hash: u32,
  start: i32,
  message: i32,
  end: i32,
  line: u32,
  piece: u32,
): i32 {
  let hitCount = findLiterals(message, end - message + (end & (L.PIECE - 1) ? 0 : piece * CUT_OVERLAP_BYTES));
  if (!hitCount && isPlainTemplateLimitReached()) return L.TEMPLATES;
  if (!piece) hitCount = addSeamHits(start, end);
  const slotCount = listSlots(hitCount, piece, start, line);
  const ordinal = claimQuotas(slotCount);
  if (templateCount == L.MAX_TEMPLATES) return L.TEMPLATES;
  if (ordinal == L.OVER_QUOTA) {
    if (isPlainTemplateLimitReached()) return L.TEMPLATES;
    plainCount++;
  }
  const template = addTemplate(slot, hash, start, end, line);
  store<u8>(template, ordinal, L.TEMPLATE_ORDINAL);
  if (ordinal != L.OVER_QUOTA && hasVariantSlot(slotCount))
    store<u8>(template, L.VARIANT_QUOTA, L.TEMPLATE_VARIANTS);
  store<u32>(template, slotListEnd, L.TEMPLATE_SLOTS);
  store<u16>(template, slotCount, L.TEMPLATE_SLOT_COUNT);
  slotListEnd += 2 * slotCount;
  store<u32>(literalTemplatesEnd, template);
  if (slotCount) literalTemplatesEnd += 4;
  return template;
}

/**
 * Records a new value of the last number, so that one `EXIT CODE: 11` is found among many `EXIT CODE: 9`. A
 * variant record has no line count.
 */
export function recordVariant(base: i32, start: i32, message: i32, end: i32, line: u32): void {
  if (!load<u8>(base, L.TEMPLATE_VARIANTS)) return;
  const key = load<u64>(base, L.TEMPLATE_KEY) | ((<u64>findLastShortNumber(message, end) + 1) << 32);
  const slot = findSlot(L.TEMPLATE_INDEX, L.TEMPLATE_INDEX_BITS, key);
  if (load<u32>(slot) || templateCount == L.MAX_TEMPLATES) return;
  store<u8>(base, load<u8>(base, L.TEMPLATE_VARIANTS) - 1, L.TEMPLATE_VARIANTS);
  addTemplate(slot, key, start, end, line);
}

/**
 * Copies each template's last line to its slots and returns the end of DIRTY_SLOTS. It runs once per chunk, to
 * stay off the per-line path. The caller clears each slot that it reads.
 */
export function flushSlots(): i32 {
  for (let entry: i32 = L.LITERAL_TEMPLATES; entry < literalTemplatesEnd; entry += 4) {
    const template = load<i32>(entry);
    const last = load<i32>(template, L.TEMPLATE_LAST);
    if (!last) continue;
    store<u32>(template, 0, L.TEMPLATE_LAST);
    for (let index = 0; index < <i32>load<u16>(template, L.TEMPLATE_SLOT_COUNT); index++) {
      const record =
        L.SLOTS + <i32>load<u16>(load<u32>(template, L.TEMPLATE_SLOTS) + 2 * index) * L.SLOT_SIZE;
      if (last > load<i32>(record, L.SLOT_LAST))
        recordLastLine(record, last, load<u32>(template, L.TEMPLATE_LAST_LINE));
    }
  }
  const end = dirtySlotsEnd;
  dirtySlotsEnd = L.DIRTY_SLOTS;
  return end;
}
