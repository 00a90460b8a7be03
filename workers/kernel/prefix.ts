/** Reads the prefixes of a line by walking the trie that `src/scan/prefix-trie.ts` compiles. */
import { splat } from './lanes';
import * as L from './layout';
import { parseDecimal, isDigit } from './numbers';

const ESCAPE: u8 = 0x1b;
const MAX_RUN_LENGTH: i32 = 128;
/** With fewer, `float64 3:` would name a host and a rank. */
const MIN_NODE_DIGITS: i32 = 3;

/** The last parse depended on no byte at or after this address. */
export let dependencyEnd: i32 = 0;
/** The digit bits at `guardAddress` on which the last parse depended. All other digits are interchangeable. */
export let guardMask: u64 = 0;
export let guardAddress: i32 = 0;
/** False if the last parse depended on digit values at more than one address. */
export let isCacheable = true;

/**
 * Returns the end of a run of one character class. A class is a table indexed by low nibble with a bit per high
 * nibble, so two swizzles test 16 bytes against any set of ASCII characters.
 */
function findRunEnd(start: i32, nibbleTable: i32): i32 {
  let address = start;
  do {
    const bytes = v128.load(address);
    const rows = i8x16.swizzle(v128.load(nibbleTable), v128.and(bytes, splat(15)));
    const row = i8x16.swizzle(v128.load(L.CLASSES), v128.and(i16x8.shr_u(bytes, 4), splat(15)));
    const outside = i8x16.bitmask(i8x16.eq(v128.and(rows, row), splat(0)));
    if (outside) return address + ctz(outside);
    address += 16;
  } while (address - start < MAX_RUN_LENGTH);
  return address;
}

/** Most runs are a few digits, for which a 64-bit word is faster than a vector. */
function findDigitsEnd(start: i32): i32 {
  const values = load<u64>(start) ^ 0x3030303030303030;
  const others = ((values + 0x7676767676767676) | values) & 0x8080808080808080;
  return others ? start + ((<i32>ctz(others)) >> 3) : findRunEnd(start, L.DIGIT_CLASS);
}

/** A full name, or a node name such as `nid001202`: a letter first, and at least MIN_NODE_DIGITS digits. */
function isDistinctiveHost(start: i32, end: i32): bool {
  let digitCount = 0;
  for (let address = start; address < end; address++) {
    if (load<u8>(address) == 0x2e) return true;
    digitCount += i32(isDigit(address));
  }
  return digitCount >= MIN_NODE_DIGITS && <u32>load<u8>(start) - 0x61 < 26;
}

/** `[solver.c:42]` and `[0:1]` have the form of `[host:pid]`. */
function mayBeHost(start: i32, end: i32): bool {
  if (end - start < 5 && isDigit(start)) return false;
  const last = load<u32>(end - 4) | 0x20202020;
  if (((last >> 16) & 0xff) == 0x2e) return false;
  // .cc .cu .py .jl
  const three = last >> 8;
  if (three == 0x63632e || three == 0x75632e || three == 0x79702e || three == 0x6c6a2e) return false;
  // .f90 .f03 and the like
  if ((last & 0xf0f0ffff) == 0x3030662e) return false;
  // .cpp .hpp .cxx
  return last != 0x7070632e && last != 0x7070682e && last != 0x7878632e;
}

function isStepApplicable(flags: u8, start: i32, end: i32): bool {
  // After `[host:pid]`, a bracketed number is a stack frame.
  if (flags & L.IS_LABEL && load<u32>(L.IDENTITY + L.FIELD_PID)) return false;
  if (flags & L.NEEDS_HOST && !mayBeHost(start, end)) return false;
  return !(flags & L.NEEDS_DISTINCTIVE_HOST) || isDistinctiveHost(start, end);
}

/** Called only after a complete form has matched, so backtracking has nothing to undo. */
function recordFields(step: i32, start: i32, end: i32): void {
  const field = L.IDENTITY + <i32>load<u8>(step, L.STEP_FIELD);
  const flags = load<u8>(step, L.STEP_FLAGS);
  // After a rank, a label is the program's own number, such as an iteration.
  if (flags & L.IS_LABEL && load<u32>(field)) return;
  store<u32>(field, start);
  store<u32>(field, end, 4);
  if (flags & L.OPENS_TIME) store<u32>(L.IDENTITY + L.FIELD_TIME, start);
  if (flags & L.CLOSES_TIME) store<u32>(L.IDENTITY + L.FIELD_TIME, end, 4);
}

function acceptForm(step: i32): void {
  const kind = <u32>load<u8>(step, L.STEP_KIND);
  store<u32>(L.IDENTITY + L.IDENTITY_KIND, max(kind, load<u32>(L.IDENTITY + L.IDENTITY_KIND)));
  if (load<u8>(step, L.STEP_FLAGS) & L.EMBEDDED) store<u32>(L.IDENTITY + L.IDENTITY_EMBEDDED, 1);
}

/** With few choices, a linear search is faster than a jump table load that depends on the next byte. */
function getChoices(step: i32, address: i32): i32 {
  const choices = load<i32>(step, L.STEP_CHOICES);
  return load<u8>(step, L.STEP_HAS_JUMP_TABLE) ? load<i32>(choices + 4 * <i32>load<u8>(address)) : choices;
}

function addGuard(address: i32, mask: u64): void {
  if (guardMask && guardAddress != address) isCacheable = false;
  guardAddress = address;
  guardMask |= mask;
}

/** Whether the step's literal is at `address`. Records the minimal set of bytes that decides the result. */
function hasLiteral(step: i32, address: i32): bool {
  const differences =
    (load<u64>(address) & load<u64>(step, L.STEP_LITERAL_MASK)) ^ load<u64>(step, L.STEP_LITERAL);
  const digits = load<u64>(step, L.STEP_DIGITS);
  // Differences that do not depend on digit values.
  const nonDigitDifferences = differences & ~digits;
  if (nonDigitDifferences) {
    dependencyEnd = max(dependencyEnd, address + 1 + ((<i32>ctz(nonDigitDifferences)) >> 3));
    return false;
  }
  dependencyEnd = max(dependencyEnd, address + 1 + load<u8>(step, L.STEP_ADVANCE));
  // A match depends on all its digits, a mismatch only on its lowest differing bit.
  if (digits) addGuard(address, differences ? differences & -differences : digits);
  return !differences;
}

/**
 * Returns the end of the form at `start`, or 0. A depth-first walk with an explicit stack in PATH: recursion is
 * slower.
 */
function matchForm(start: i32): i32 {
  let top: i32 = L.PATH;
  let address = start;
  let choice = getChoices(L.STEPS, address);
  let measuredClass = 0;
  let runEnd = address;
  while (true) {
    let step = load<i32>(choice);
    if (step) {
      choice += 4;
      const nibbleTable = load<i32>(step, L.STEP_CLASS);
      if (nibbleTable != measuredClass) {
        measuredClass = nibbleTable;
        runEnd = nibbleTable == L.DIGIT_CLASS ? findDigitsEnd(address) : findRunEnd(address, nibbleTable);
      }
      if (!hasLiteral(step, runEnd)) continue;
      if (runEnd == address && nibbleTable >= L.DIGIT_CLASS) continue;
      const flags = load<u8>(step, L.STEP_FLAGS);
      if (flags & (L.IS_LABEL | L.NEEDS_HOST) && !isStepApplicable(flags, address, runEnd)) continue;
      store<i32>(top, choice);
      store<i32>(top, step, L.PATH_STEP);
      store<i32>(top, address, L.PATH_RUN);
      store<i32>(top, runEnd, L.PATH_RUN_END);
      top += L.PATH_SIZE;
      runEnd = address = runEnd + load<u8>(step, L.STEP_ADVANCE);
      measuredClass = 0;
      choice = getChoices(step, address);
      continue;
    }
    // No further step matches: accept the form here, or backtrack.
    if (top == L.PATH) return 0;
    step = load<i32>(top - L.PATH_SIZE, L.PATH_STEP);
    if (load<u8>(step, L.STEP_FLAGS) & L.ACCEPTS) {
      acceptForm(step);
      for (let entry: i32 = L.PATH; entry < top; entry += L.PATH_SIZE)
        recordFields(
          load<i32>(entry, L.PATH_STEP),
          load<i32>(entry, L.PATH_RUN),
          load<i32>(entry, L.PATH_RUN_END),
        );
      return address;
    }
    top -= L.PATH_SIZE;
    choice = load<i32>(top);
    address = load<i32>(top, L.PATH_RUN);
    runEnd = load<i32>(top, L.PATH_RUN_END);
    measuredClass = load<i32>(step, L.STEP_CLASS);
  }
}

function skipEscape(escape: i32): i32 {
  let address = escape + 1;
  if (load<u8>(address) != 0x5b) return address;
  do address++;
  while (<u32>load<u8>(address) - 0x30 < 0x10 && address - escape < MAX_RUN_LENGTH);
  return address + <i32>(load<u8>(address) >= 0x40);
}

/** Skips indentation, mail quotes, NULs, colours and a byte-order mark. */
export function skipDecoration(start: i32, limit: i32): i32 {
  let address = start + i32(load<u8>(start) == 0x20);
  // Nearly always there is at most that one space.
  if (load<i8>(address) > 0x20 && load<u8>(address) != 0x3e) return address;
  while (address < limit) {
    const bytes = v128.load(address);
    const blank = v128.or(i8x16.eq(bytes, splat(0x20)), i8x16.eq(bytes, splat(0x09)));
    const other = v128.or(i8x16.eq(bytes, splat(0x3e)), i8x16.eq(bytes, splat(0)));
    const skipped = ctz(~i8x16.bitmask(v128.or(blank, other)));
    address += skipped;
    if (skipped == 16) continue;
    if (load<u8>(address) == ESCAPE) address = skipEscape(address);
    else if ((load<u32>(address) & 0xffffff) == 0xbfbbef) address += 3;
    else break;
  }
  return address;
}

/**
 * Every form and colour code contains a colon, a bracket or the T of a date, and a byte-order mark begins with
 * 0xef. Other decoration adds no hash term, so it need not be skipped before hashing.
 */
export function mayContainPrefix(start: i32, end: i32): bool {
  for (let address = start; address < end; address += 16) {
    const bytes = v128.load(address);
    const signs = v128.or(i8x16.eq(bytes, splat(0x3a)), i8x16.eq(bytes, splat(0x5b)));
    const others = v128.or(i8x16.eq(bytes, splat(0x54)), i8x16.eq(bytes, splat(0xef)));
    if (v128.any_true(v128.or(signs, others))) return true;
  }
  return false;
}

export function clearIdentity(): void {
  for (let offset: i32 = 0; offset < 64; offset += 16) v128.store(L.IDENTITY + offset, splat(0));
}

/** Whether a form that identifies a process is at `start`. IDENTITY must be clear, and stays so. */
export function startsWithProcess(start: i32): bool {
  if (!matchForm(start)) return false;
  const kind = load<i32>(L.IDENTITY + L.IDENTITY_KIND);
  clearIdentity();
  return kind != 0;
}

export function beginParse(start: i32): void {
  clearIdentity();
  dependencyEnd = guardAddress = start;
  guardMask = 0;
  isCacheable = true;
}

/** Fills IDENTITY and returns the start of the message. An inner prefix overrides an outer one, unless it is a label. */
export function readPrefixes(start: i32, limit: i32): i32 {
  beginParse(start);
  return continueParse(start, limit, start);
}

/** Reads the prefixes from `start`, after a part of the parse that depended on the bytes before `readEnd`. */
export function continueParse(start: i32, limit: i32, readEnd: i32): i32 {
  dependencyEnd = max(dependencyEnd, readEnd);
  let address = start;
  while (true) {
    address = skipDecoration(address, limit);
    if (address >= limit) return limit;
    const end = matchForm(address);
    if (!end) break;
    address = end;
  }
  // It takes three bytes to rule out a byte-order mark.
  dependencyEnd = max(dependencyEnd, address + (load<u8>(address) == 0xef ? 3 : 1));
  return address;
}

export function hasRank(): bool {
  return load<i32>(L.IDENTITY + L.FIELD_RANK) != 0 && load<i32>(L.IDENTITY + L.IDENTITY_KIND) < L.KIND_DAEMON;
}

/** Returns the rank from the last prefix parse, or -1. */
export function getIdentityRank(): i32 {
  return hasRank()
    ? parseDecimal(load<i32>(L.IDENTITY + L.FIELD_RANK), load<i32>(L.IDENTITY + L.FIELD_RANK, 4))
    : -1;
}
