/** The position of each rank's last line. */
import { RANK_LAST_POSITIONS } from '../../../workers/kernel/layout.ts';
import type { Collector } from './collector.ts';

interface RankPositionStatistics {
  /** Indexed by rank; 0 for a rank with no line. */
  rankLastPositions: Float64Array;
}

function copyNonZero(target: Float64Array, source: Float64Array): void {
  for (let rank = 0; rank < source.length; rank++) if (source[rank] !== 0) target[rank] = source[rank] ?? 0;
}

export const rankPositionCollector: Collector<
  { positions: Float64Array },
  { statistics: RankPositionStatistics }
> = {
  // The kernel clears this table in `resetProcessSets`, which the process set collector calls.
  start: (kernel) => ({
    getPartial: () => ({
      positions: new Float64Array(
        kernel.copyMemory(RANK_LAST_POSITIONS, kernel.exports.trackedRankCount.value * 8),
      ),
    }),
  }),

  merge(partials) {
    const rankLastPositions = new Float64Array(
      Math.max(0, ...partials.map(({ positions }) => positions.length)),
    );
    for (const { positions } of partials) copyNonZero(rankLastPositions, positions);
    return { statistics: { rankLastPositions } };
  },
};
