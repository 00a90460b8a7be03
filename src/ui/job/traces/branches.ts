/** Path-compresses the merged backtrace tree: each unbranched sequence of frames becomes one `Branch`. */
import type { FrameNode } from '../../../model/diagnosis.ts';
import { findOutlierFrames } from '../../../summary/backtraces/outliers.ts';

export interface Branch {
  /** Outermost first. The same backtraces pass through all of them. */
  frames: FrameNode[];
  head: FrameNode;
  /** Its backtraces are the few that differ from all the others. */
  isOutlier: boolean;
  /** It is an outlier, or leads to one. */
  containsOutlier: boolean;
  /** Those with an outlier first, then the most frequent. */
  forks: Branch[];
}

export function buildBranches(
  siblings: FrameNode[],
  outliers = new Set(findOutlierFrames(siblings)),
): Branch[] {
  return siblings
    .map((head) => {
      const frames = [head];
      let { children } = head;
      while (children.length === 1 && children[0]?.count === head.count) {
        frames.push(children[0]);
        children = children[0].children;
      }
      const forks = buildBranches(children, outliers);
      const isOutlier = outliers.has(head);
      const containsOutlier = isOutlier || forks.some((fork) => fork.containsOutlier);
      return { frames, head, isOutlier, containsOutlier, forks };
    })
    .sort((a, b) => Number(b.containsOutlier) - Number(a.containsOutlier) || b.head.count - a.head.count);
}
