/** Finds the few backtraces that differ from all the others. */
import type { FrameNode } from '../../model/diagnosis.ts';

const MAX_OUTLIER_PATHS = 5;
/** How many times as frequent the rarest ordinary path must be, for outliers that occur once and more often. */
const UNIQUE_RATIO = 3;
const REPEATED_RATIO = 10;

const listLeaves = (nodes: FrameNode[]): FrameNode[] =>
  nodes.flatMap((node) => (node.children.length > 0 ? listLeaves(node.children) : node));

/** Returns the rarest paths if a clear gap parts them from the rest, and they are few. */
function findRareLeaves(roots: FrameNode[]): FrameNode[] {
  const leaves = listLeaves(roots).sort((a, b) => a.count - b.count);
  const maxRareCount = Math.max(1, Math.sqrt(roots.reduce((sum, { count }) => sum + count, 0)) / 2);
  let rareCount = 0;
  for (const [index, { count }] of leaves.slice(0, MAX_OUTLIER_PATHS).entries()) {
    if ((rareCount += count) > maxRareCount) break;
    const ratio = count === 1 ? UNIQUE_RATIO : REPEATED_RATIO;
    if ((leaves[index + 1]?.count ?? 0) >= ratio * count) return leaves.slice(0, index + 1);
  }
  return [];
}

/** Returns the frames at which the outliers leave the other backtraces. Their `ranks` and `hosts` are the outliers'. */
export function findOutlierFrames(roots: FrameNode[]): FrameNode[] {
  const rareLeaves = new Set(findRareLeaves(roots));
  const countRare = (node: FrameNode): number =>
    rareLeaves.has(node) ? node.count : node.children.reduce((sum, child) => sum + countRare(child), 0);
  const findFrames = (nodes: FrameNode[]): FrameNode[] =>
    nodes.flatMap((node) => {
      const rareCount = countRare(node);
      return rareCount === node.count ? node : rareCount > 0 ? findFrames(node.children) : [];
    });
  return rareLeaves.size > 0 ? findFrames(roots) : [];
}
