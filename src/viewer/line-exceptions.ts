/** The single lines that a query adds to, or removes from, those of its templates. */
import { toPosition } from '../scan/plan.ts';
import type { BlockRun } from '../scan/select-blocks.ts';
import { findFloorIndex } from '../scan/windows.ts';
import type { Query } from './query.ts';

export class LineExceptions {
  /** Job positions. */
  readonly included: Set<number>;
  readonly excluded: Set<number>;
  private readonly positions: Float64Array;

  constructor({ included, excluded }: NonNullable<Query['exceptions']>) {
    this.included = new Set(included);
    this.excluded = new Set(excluded);
    this.positions = Float64Array.from([...included, ...excluded]).sort();
  }

  /** Makes the kernel return every line of each block that contains an exception. */
  markBlocks(run: BlockRun): BlockRun {
    const blocks = run.blocks.map((block) => {
      const [start, end] = [toPosition(run.file, block.start), toPosition(run.file, block.end)];
      const position = this.positions[findFloorIndex(this.positions, end - 1)] ?? -1;
      return { ...block, repairAll: start <= position && position < end };
    });
    return { ...run, blocks };
  }
}
