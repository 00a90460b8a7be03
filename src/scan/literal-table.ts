/** Writes the rules' literals to the tables that `workers/kernel/literals.ts` reads. */
import * as L from '../../workers/kernel/layout.ts';

export interface Literal {
  /** Lower-case letters, and one space for each run of anything else. */
  text: string;
  /** Whether a number near the end of the line, such as an exit code, determines which rule matches. */
  hasVariants: boolean;
}

const KEY_PATTERN = /[a-z ][a-z]{3}[a-z ]/;

/** The kernel needs a key of five symbols within one word; a separator at either end of the word counts as one. */
export function isSearchable(literal: string): boolean {
  return KEY_PATTERN.test(literal);
}

const getSymbol = (text: string, index: number): number => Math.max(0, text.charCodeAt(index) - 96);

/** A gram is four symbols, so it is one load from the literals' text. */
const readGram = (memory: DataView, address: number): number => memory.getInt32(address, true);
const hashGram = (gram: number): number => Math.imul(gram, L.GRAM_MULTIPLIER);
const FREQUENCY_INDEX_BITS = 18;
const getFrequencyIndex = (memory: DataView, address: number): number =>
  hashGram(readGram(memory, address)) >>> (32 - FREQUENCY_INDEX_BITS);

/**
 * Returns the address of the key that the fewest literals share. Such keys are rare in logs too, and keep hash
 * chains short.
 */
function findRarestKey(memory: DataView, start: number, length: number, frequencies: Uint16Array): number {
  let best = 0;
  let minCost = Infinity;
  const isSeparator = (address: number): boolean => memory.getUint8(address) === 0;
  for (let address = start; address + 5 <= start + length; address++) {
    if (isSeparator(address + 1) || isSeparator(address + 2) || isSeparator(address + 3)) continue;
    // A gram with a separator has only three letters, so it gives more false positives.
    const separatorCount = Number(isSeparator(address)) + Number(isSeparator(address + 4));
    const cost =
      ((frequencies[getFrequencyIndex(memory, address)] ?? 0) +
        (frequencies[getFrequencyIndex(memory, address + 1)] ?? 0)) *
      (1 + 20 * separatorCount);
    if (cost >= minCost) continue;
    best = address;
    minCost = cost;
  }
  return best;
}

/** Returns the address of each literal's text. */
function writeTexts(memory: DataView, literals: Literal[], frequencies: Uint16Array): number[] {
  let next = L.LITERAL_TEXT + 1;
  return literals.map(({ text }) => {
    const start = next;
    memory.setUint8(start - 1, L.LITERAL_SENTINEL);
    for (let index = 0; index < text.length; index++) memory.setUint8(start + index, getSymbol(text, index));
    memory.setUint8(start + text.length, L.LITERAL_SENTINEL);
    for (let address = start; address + 4 <= start + text.length; address++) {
      const frequencyIndex = getFrequencyIndex(memory, address);
      frequencies[frequencyIndex] = (frequencies[frequencyIndex] ?? 0) + 1;
    }
    next += text.length + 1;
    return start;
  });
}

function writeGram(memory: DataView, record: number, address: number, literal: number): void {
  const hash = hashGram(readGram(memory, address));
  const bit = hash >>> (32 - L.GRAM_FILTER_BITS);
  const filterByte = L.GRAM_FILTER + (bit >> 3);
  memory.setUint8(filterByte, memory.getUint8(filterByte) | (1 << (bit & 7)));
  const bucket = L.GRAM_BUCKETS + 4 * (hash >>> (32 - L.GRAM_BUCKET_BITS));
  memory.setUint32(record + L.GRAM_SYMBOLS, readGram(memory, address), true);
  memory.setUint32(record + L.GRAM_NEXT, memory.getUint32(bucket, true), true);
  memory.setUint32(record + L.GRAM_ADDRESS, address, true);
  memory.setUint32(record + L.GRAM_LITERAL, literal, true);
  memory.setUint32(bucket, record, true);
}

export function writeLiteralTable(memory: DataView, literals: Literal[]): void {
  if (literals.length > L.MAX_LITERALS) throw new Error(`The rules hold over ${L.MAX_LITERALS} phrases.`);
  new Uint8Array(memory.buffer).fill(0, L.GRAM_FILTER, L.GRAMS);
  const frequencies = new Uint16Array(1 << FREQUENCY_INDEX_BITS);
  const starts = writeTexts(memory, literals, frequencies);
  literals.forEach(({ text, hasVariants }, literal) => {
    memory.setUint8(L.LITERAL_HAS_VARIANTS + literal, Number(hasVariants));
    const key = findRarestKey(memory, starts[literal] ?? 0, text.length, frequencies);
    const record = L.GRAMS + 2 * literal * L.GRAM_SIZE;
    writeGram(memory, record, key, literal);
    writeGram(memory, record + L.GRAM_SIZE, key + 1, literal);
  });
}
