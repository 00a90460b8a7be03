/** Loads blocks of a file into the kernel's input buffer, each one completely. */
import { PIECE } from '../../workers/kernel/layout.ts';
import { canSeek, type Source } from '../input/source.ts';
import { feedRange } from './feed.ts';
import type { Kernel } from './kernel.ts';

/** The text from one entry of the line index to the next. */
export interface Block {
  start: number;
  end: number;
  /** The line that `start` falls in. */
  line: number;
  /** Marks every line that fails the rank or template filter as ambiguous, so it is repaired and tested again. */
  repairAll?: boolean;
}

/** Ascending blocks of one file, read in one pass. */
export interface BlockRun {
  file: number;
  source: Source;
  terminator: number;
  /** The file has so few lines that a long one has probably lost its line breaks. */
  inShortFile: boolean;
  blocks: Block[];
}

/**
 * `visit` receives each block and `shift`, its file offset minus its address. `onProgress` receives the
 * fraction read, which includes the bytes before the first block if the source cannot seek.
 */
export async function feedBlocks(
  kernel: Kernel,
  { source, terminator, blocks }: BlockRun,
  visit: (block: Block, shift: number) => void,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const start = canSeek(source) ? Math.floor((blocks[0]?.start ?? 0) / PIECE) * PIECE : 0;
  const end = blocks.at(-1)?.end ?? 0;
  let blockIndex = 0;
  let reason: string | undefined;
  await feedRange(kernel, { source, terminator, start, end }, ({ shift, to, fault }) => {
    reason = fault;
    let block = blocks[blockIndex];
    for (; block && block.end <= to + shift; block = blocks[++blockIndex]) visit(block, shift);
    onProgress((to + shift - start) / (end - start));
    return Math.min(to, (block?.start ?? Infinity) - shift);
  });
  if (blockIndex < blocks.length)
    throw new Error(reason ?? `${source.name} has changed since it was read. Open it again.`);
}
