/** Records the ranks and hosts that printed each template, and the position of each rank's last line. */
import * as L from './layout';
import { getLineStart } from './line-ends';
import { getSpans, getRank } from './lines';
import { appendIf } from './lists';
import { findSlot } from './table';

export let hostCount = 0;
export let directoryCount = 0;
export let pageCount = 0;
/** One more than the highest rank in RANK_LAST_POSITIONS. */
export let trackedRankCount = 0;
/** The number of times that a rank or host was not recorded because a table was full. */
export let droppedProcessCount: f64 = 0;

export function resetProcessSets(): void {
  if (hostCount) memory.fill(L.HOST_INDEX, 0, 4 << L.HOST_INDEX_BITS);
  if (directoryCount) memory.fill(L.DIRECTORY_INDEX, 0, 4 << L.DIRECTORY_INDEX_BITS);
  memory.fill(L.PAGE_DIRECTORIES, 0, directoryCount * L.DIRECTORY_SIZE);
  memory.fill(L.PAGES, 0, pageCount * L.PAGE_SIZE);
  memory.fill(L.RANK_LAST_POSITIONS, 0, trackedRankCount * 8);
  hostCount = directoryCount = pageCount = trackedRankCount = 0;
  droppedProcessCount = 0;
}

/**
 * Allocates the page for `entry` of a page directory, and the directory if it is new. Returns 0 at the page
 * limit.
 */
function addPage(slot: i32, key: u64, entry: i32): i32 {
  const template = (<i32>(key >> 32)) & ~1;
  // The last pages are reserved for templates that a rule may match.
  if (
    pageCount >= (load<u8>(template, L.TEMPLATE_ORDINAL) == L.OVER_QUOTA ? L.MAX_PLAIN_PAGES : L.MAX_PAGES)
  ) {
    droppedProcessCount++;
    return 0;
  }
  if (!load<i32>(slot)) store<i32>(slot, L.PAGE_DIRECTORIES + L.DIRECTORY_SIZE * directoryCount++);
  store<u64>(load<i32>(slot), key);
  store<u16>(load<i32>(slot) + entry, ++pageCount, L.DIRECTORY_PAGES);
  return pageCount;
}

/** Returns the index of the bit for `id`, counted from OVERFLOW_PAGE. */
function getBitIndex(owner: i32, id: u32): i32 {
  const key = ((<u64>owner) << 32) | (id >> (L.PAGE_ID_BITS + L.DIRECTORY_PAGE_BITS));
  const slot = inline.always(findSlot(L.DIRECTORY_INDEX, L.DIRECTORY_INDEX_BITS, key));
  const entry = 2 * ((id >> L.PAGE_ID_BITS) & ((1 << L.DIRECTORY_PAGE_BITS) - 1));
  // An empty slot points at address 0, which reads as a directory without pages.
  let page = <i32>load<u16>(load<i32>(slot) + entry, L.DIRECTORY_PAGES);
  if (!page) page = addPage(slot, key, entry);
  return (page << L.PAGE_ID_BITS) | (id & ((1 << L.PAGE_ID_BITS) - 1));
}

/** Adds PROCESS_IDS (-1 for none) to the sets of the lines in WORK_LIST. `kind` is 1 for hosts and 0 for ranks. */
function addProcesses(listSize: i32, kind: i32): void {
  for (let entry = 0; entry < listSize; entry += 4) {
    const id = load<i32>(entry, L.PROCESS_IDS);
    const template = load<i32>(load<i32>(entry, L.WORK_LIST), L.LINE_TEMPLATES);
    store<i32>(entry, id < 0 ? 0 : inline.always(getBitIndex(template + kind, id)), L.PROCESS_BITS);
  }
  // With thousands of processes each write misses the CPU cache. A loop this short overlaps those misses.
  for (let entry = 0; entry < listSize; entry += 4) {
    const bit = load<u32>(entry, L.PROCESS_BITS);
    const word = (bit >> 5) * 4;
    store<u32>(word, load<u32>(word, L.OVERFLOW_PAGE) | (1 << bit), L.OVERFLOW_PAGE);
  }
}

/** Lists in WORK_LIST the lines with a non-empty `span`, or every line if `all`. Returns the list size in bytes. */
function listLinesWithSpan(linesEnd: i32, span: i32, all: bool): i32 {
  let list: i32 = L.WORK_LIST;
  for (let line = 0; line < linesEnd; line += 4) {
    const hasSpan = load<i32>(getSpans(line) + span) != load<i32>(getSpans(line) + span, 4);
    list = appendIf(list, line, (i32(all) | i32(hasSpan)) != 0);
  }
  return list - L.WORK_LIST;
}

export function recordRanks(linesEnd: i32, fileRank: i32, origin: f64): void {
  const listSize = listLinesWithSpan(linesEnd, L.SPAN_RANK, fileRank >= 0);
  for (let entry = 0; entry < listSize; entry += 4)
    store<i32>(entry, inline.always(getRank(load<i32>(entry, L.WORK_LIST), fileRank)), L.PROCESS_IDS);
  let tracked = trackedRankCount;
  for (let entry = 0; entry < listSize; entry += 4) {
    const rank = load<i32>(entry, L.PROCESS_IDS);
    if (<u32>rank >= <u32>L.MAX_TRACKED_RANKS) continue;
    store<f64>(rank * 8, origin + <f64>getLineStart(load<i32>(entry, L.WORK_LIST)), L.RANK_LAST_POSITIONS);
    tracked = max(tracked, rank + 1);
  }
  trackedRankCount = tracked;
  addProcesses(listSize, 0);
}

function hashName(start: i32, end: i32): u64 {
  let hash: u64 = 0;
  let address = start;
  for (; address + 8 < end; address += 8) hash = rotl((hash ^ load<u64>(address)) * 0xff51afd7ed558ccd, 29);
  // The shift drops the bytes past the name.
  hash ^= load<u64>(address) << u64(8 * (address + 8 - end));
  return hash ^ (hash >> 32);
}

/** Returns the new host record, or 0 if the table is full. */
function addHost(slot: i32, key: u64, span: i32): i32 {
  if (hostCount == L.MAX_HOSTS) {
    droppedProcessCount++;
    return 0;
  }
  const host = L.HOSTS + L.HOST_SIZE * hostCount++;
  store<u64>(host, key);
  store<u64>(host, load<u64>(span), L.HOST_NAME);
  store<u32>(slot, host);
  return host;
}

export function recordHosts(linesEnd: i32): void {
  const listSize = listLinesWithSpan(linesEnd, L.SPAN_HOST, false);
  for (let entry = 0; entry < listSize; entry += 4) {
    const span = getSpans(load<i32>(entry, L.WORK_LIST)) + L.SPAN_HOST;
    const key = hashName(load<i32>(span), load<i32>(span, 4));
    const slot = inline.always(findSlot(L.HOST_INDEX, L.HOST_INDEX_BITS, key));
    const host = load<i32>(slot) || addHost(slot, key, span);
    store<i32>(entry, host ? <u32>(host - L.HOSTS) / L.HOST_SIZE : -1, L.PROCESS_IDS);
  }
  addProcesses(listSize, 1);
}
