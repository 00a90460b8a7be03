/** The exports of `workers/kernel/index.ts`. */

interface WasmGlobal {
  value: number;
}

interface SelectExports {
  setNeedles(count: number): void;
  setFilterSets(rankRangeCount: number, templateRangeCount: number): void;
  setFile(terminator: number, fileRank: number): void;
  evaluateMessage(start: number, end: number): number;
  selectPieces(from: number, to: number, minOutcome: number): number;
  ambiguousCount: WasmGlobal;
}

export interface KernelExports extends SelectExports {
  memory: WebAssembly.Memory;
  findLiterals(start: number, length: number): number;
  readPrefixes(start: number, limit: number): number;
  setWrapper(): void;
  measureWrapper(start: number, limit: number): number;
  getIdentityRank(): number;
  hashMessage(start: number, end: number): number;
  getCutLimit(start: number): number;
  beginChunk(terminator: number, fileRank: number, origin: number): void;
  scanLines(from: number, to: number, slice: number): number;
  resetTemplates(literalCount: number): void;
  flushSlots(): number;
  resetProcessSets(): void;
  chunkLineCount: WasmGlobal;
  templateCount: WasmGlobal;
  slotListEnd: WasmGlobal;
  hostCount: WasmGlobal;
  directoryCount: WasmGlobal;
  pageCount: WasmGlobal;
  trackedRankCount: WasmGlobal;
  droppedProcessCount: WasmGlobal;
}
