/**
 * The WebAssembly SIMD scanner. `src/scan/kernel-exports.ts` declares these exports for `src/scan`, the only
 * caller.
 */
import { initVectorConstants } from './lanes';
import { SELECT_END } from './select-layout';

memory.grow((SELECT_END >> 16) + 1 - memory.size());
initVectorConstants();

export { findLiterals } from './literals';
export { readPrefixes, getIdentityRank } from './prefix';
export { measureWrapper, setWrapper } from './wrapper';
export { hashMessage } from './template-hash';
export { beginChunk, chunkLineCount, scanLines } from './scan';
export { getCutLimit } from './line-ends';
export { resetTemplates, flushSlots, templateCount, slotListEnd } from './template-table';
export {
  directoryCount,
  hostCount,
  pageCount,
  resetProcessSets,
  trackedRankCount,
  droppedProcessCount,
} from './process-sets';
export { ambiguousCount, evaluateMessage, selectPieces, setFile } from './select';
export { setFilterSets } from './select-sets';
export { setNeedles } from './select-text';
