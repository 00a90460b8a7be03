import { PAGE_ID_BITS } from '../../workers/kernel/layout.ts';

const IDS_PER_PAGE = 1 << PAGE_ID_BITS;
export const WORDS_PER_PAGE = IDS_PER_PAGE / 32;

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

// Shared by all empty sets, which are the majority.
const NO_PAGES = new Map<number, number>();
const NO_WORDS = new Int32Array();

/** A set of ranks or host ids: a paged bitset in the kernel's format, so that sparse ids use little memory. */
export class IdSet {
  /** Maps a page number to its offset in `words`. */
  private pages = NO_PAGES;
  private words = NO_WORDS;

  private getPageOffset(page: number): number {
    let start = this.pages.get(page);
    if (start !== undefined) return start;
    if (this.pages === NO_PAGES) this.pages = new Map();
    start = this.pages.size * WORDS_PER_PAGE;
    this.pages.set(page, start);
    if (start === this.words.length) {
      const grown = new Int32Array(4 * start || WORDS_PER_PAGE);
      grown.set(this.words);
      this.words = grown;
    }
    return start;
  }

  add(id: number): void {
    const wordIndex = this.getPageOffset(id >>> PAGE_ID_BITS) + ((id % IDS_PER_PAGE) >>> 5);
    this.words[wordIndex] = (this.words[wordIndex] ?? 0) | (1 << id);
  }

  addPage(page: number, bits: Int32Array, from: number): void {
    const start = this.getPageOffset(page);
    const { words } = this;
    for (let word = 0; word < WORDS_PER_PAGE; word++)
      words[start + word] = (words[start + word] ?? 0) | (bits[from + word] ?? 0);
  }

  /** Adds `idMap[id]`, unless it is negative, for each id in the page at offset `from` of `bits`. */
  addRemappedPage(page: number, bits: Int32Array, from: number, idMap: Int32Array): void {
    // Caches page offsets: a Map lookup per id is several times slower.
    const starts: number[] = [];
    for (let word = 0; word < WORDS_PER_PAGE; word++) {
      for (
        let remainingBits = bits[from + word] ?? 0;
        remainingBits !== 0;
        remainingBits &= remainingBits - 1
      ) {
        const id =
          idMap[IDS_PER_PAGE * page + 32 * word + 31 - Math.clz32(remainingBits & -remainingBits)] ?? -1;
        if (id < 0) continue;
        const wordIndex =
          (starts[id >> PAGE_ID_BITS] ??= this.getPageOffset(id >> PAGE_ID_BITS)) +
          ((id % IDS_PER_PAGE) >> 5);
        this.words[wordIndex] = (this.words[wordIndex] ?? 0) | (1 << id);
      }
    }
  }

  /** Adds each id below `end` that satisfies `predicate`. */
  addMatchingBelow(end: number, predicate: (id: number) => boolean): void {
    for (let first = 0; first < end; first += IDS_PER_PAGE) {
      const start = this.getPageOffset(first / IDS_PER_PAGE) - first / 32;
      const { words } = this;
      for (let id = first; id < Math.min(end, first + IDS_PER_PAGE); id++)
        if (predicate(id)) words[start + (id >> 5)] = (words[start + (id >> 5)] ?? 0) | (1 << id);
    }
  }

  /** `other` may be a structured clone, which has no methods. */
  addAll(other: IdSet): this {
    for (const [page, start] of other.pages) this.addPage(page, other.words, start);
    return this;
  }

  /** Adds `idMap[id]` for each id of `other`. */
  addRemapped(other: IdSet, idMap: Int32Array): void {
    for (const [page, start] of other.pages) this.addRemappedPage(page, other.words, start, idMap);
  }

  removeAll(other: IdSet): this {
    for (const [page, from] of other.pages) {
      const start = this.pages.get(page);
      for (let word = 0; start !== undefined && word < WORDS_PER_PAGE; word++)
        this.words[start + word] = (this.words[start + word] ?? 0) & ~(other.words[from + word] ?? 0);
    }
    return this;
  }

  get size(): number {
    let size = 0;
    for (let word = 0; word < this.words.length; word++) size += countBits(this.words[word] ?? 0);
    return size;
  }

  /** Returns the first `limit` runs of consecutive ids, in ascending order. */
  toRanges(limit = Infinity): [first: number, last: number][] {
    const toRanges: [number, number][] = [];
    for (const [page, start] of [...this.pages].sort(([a], [b]) => a - b)) {
      for (let word = 0; word < WORDS_PER_PAGE; word++) {
        for (let bits = this.words[start + word] ?? 0; bits !== 0;) {
          const lowest = bits & -bits;
          // Adding the lowest bit clears its whole run.
          const rest = bits & (bits + lowest);
          const first = page * IDS_PER_PAGE + 32 * word + 31 - Math.clz32(lowest);
          const last = first + countBits(bits ^ rest) - 1;
          const previous = toRanges[toRanges.length - 1];
          if (previous?.[1] === first - 1) previous[1] = last;
          else if (toRanges.length === limit) return toRanges;
          else toRanges.push([first, last]);
          bits = rest;
        }
      }
    }
    return toRanges;
  }
}
