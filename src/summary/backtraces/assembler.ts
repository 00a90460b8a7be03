/**
 * Assembles the interleaved frames of many processes into backtraces. Whether a frame continues a backtrace depends
 * only on that frame and the process's previous one, so backtraces that cross task boundaries can be joined later.
 */
import type { FrameNode } from '../../model/diagnosis.ts';
import type { Frame, TraceLine } from '../../parse/frames.ts';
import { getProcessKey } from '../../parse/line.ts';
import type { ProcessIdentity } from '../../scan/lexer.ts';
import { BacktraceTree, type TraceFrame, type TreeData } from './tree.ts';

const MAX_DEPTH = 100;
/** Between two frames of one process, all others may print. This also bounds the memory of open backtraces. */
const MAX_GAP_BYTES = 16 << 20;
/** For frames with neither a process nor a number. Source lines and locals stand between those of some formats. */
const MAX_ANONYMOUS_GAP_BYTES = 2048;
const RECENT_SLOT_COUNT = 4096;
const OUTERMOST_FRAME = /^(?:_start|(?:__)?clone3?)(?: |$)/;

/** Consecutive frames of one process. A header begins a fragment that has no frames yet. */
interface Fragment {
  key: string;
  identity: ProcessIdentity;
  isOpen: boolean;
  rank?: number;
  /** In printed order, at most the outermost MAX_DEPTH. */
  frames: TraceFrame[];
  outermostFirst?: true;
  /** The positions of its first and last line. */
  start: number;
  end: number;
  /** 0 if it is known to begin a backtrace. */
  firstDepth?: number;
  lastDepth?: number;
}

/** The result for a contiguous part of the job. */
export interface PartialBacktraces {
  tree: TreeData;
  /** The fragments that may continue in the previous or the next part. */
  fragments: Fragment[];
}

function canContinue(
  fragment: Fragment,
  position: number,
  { depth, outermostFirst }: Omit<Frame, 'name'>,
): boolean {
  const last = fragment.frames.at(-1);
  const gap = position - fragment.end;
  if (depth === 0 || gap > MAX_GAP_BYTES) return false;
  if (!last) return true;
  if (outermostFirst !== fragment.outermostFirst) return false;
  if (depth !== undefined) return depth > (fragment.lastDepth ?? Infinity);
  if (fragment.lastDepth !== undefined || (!outermostFirst && OUTERMOST_FRAME.test(last.name))) return false;
  return fragment.key !== '' || gap <= MAX_ANONYMOUS_GAP_BYTES;
}

function appendFrame(fragment: Fragment, frame: TraceFrame): void {
  const { frames, outermostFirst } = fragment;
  if (frames.push(frame) > MAX_DEPTH) frames.splice(outermostFirst ? -1 : 0, 1);
}

export class TraceAssembler {
  readonly tree = new BacktraceTree();
  private readonly open = new Map<string, Fragment>();
  /** The fragments that may continue a backtrace from before `start`, in order. */
  private readonly heads = new Set<Fragment>();
  /** Saves building the key and a lookup in `open`, which take most of the time per frame. */
  private readonly recent = new Array<Fragment | undefined>(RECENT_SLOT_COUNT).fill(undefined);
  private readonly start: number;
  private nextExpiry = 0;

  /** `start` is the job position of the part, if text precedes it. */
  constructor(start = -Infinity) {
    this.start = start;
  }

  private closeFragment(fragment: Fragment): void {
    const { frames, outermostFirst, rank, identity } = fragment;
    fragment.isOpen = false;
    if (frames.length > 1 && !this.heads.has(fragment))
      this.tree.addTrace(outermostFirst ? frames : frames.reverse(), rank, identity.host);
  }

  private openFragment(fragment: Fragment): void {
    const previous = this.open.get(fragment.key);
    if (previous) {
      this.closeFragment(previous);
      fragment.firstDepth = 0;
    } else if (fragment.firstDepth !== 0 && fragment.start - this.start <= MAX_GAP_BYTES)
      this.heads.add(fragment);
    this.open.set(fragment.key, fragment);
    if (fragment.start >= this.nextExpiry) this.closeFragmentsBefore(fragment.start - MAX_GAP_BYTES);
  }

  private closeFragmentsBefore(position: number): void {
    this.nextExpiry = position + 1.25 * MAX_GAP_BYTES;
    for (const fragment of this.open.values()) {
      if (fragment.end >= position) continue;
      this.open.delete(fragment.key);
      this.closeFragment(fragment);
    }
  }

  /** Lines must be added in the order of `position`. `fileRank` applies if `identity` has no rank. */
  addLine(
    traceLine: TraceLine,
    identity: ProcessIdentity,
    position: number,
    line: number,
    fileRank?: number,
  ): void {
    const frame = traceLine === 'header' ? undefined : traceLine;
    const slot = ((identity.rank ?? identity.pid ?? 0) >>> 0) % RECENT_SLOT_COUNT;
    const recent = this.recent[slot];
    const isRecent = recent?.identity === identity && recent.isOpen;
    const key = isRecent ? recent.key : getProcessKey(identity);
    let fragment = isRecent ? recent : this.open.get(key);
    if (!frame || !fragment || !canContinue(fragment, position, frame)) {
      fragment = {
        key,
        identity,
        isOpen: true,
        rank: identity.rank ?? fileRank,
        frames: [],
        outermostFirst: undefined,
        start: position,
        end: position,
        firstDepth: frame ? frame.depth : 0,
        lastDepth: undefined,
      };
      this.openFragment(fragment);
      this.recent[slot] = fragment;
    }
    if (!frame) return;
    fragment.outermostFirst = frame.outermostFirst;
    fragment.end = position;
    fragment.lastDepth = frame.depth;
    appendFrame(fragment, { name: frame.name, position, line });
  }

  /** Parts must be added in order. */
  addPartial({ tree, fragments }: PartialBacktraces): void {
    this.tree.addTree(tree);
    for (const next of fragments) {
      const fragment = this.open.get(next.key);
      const { start, end, firstDepth, lastDepth, outermostFirst } = next;
      if (fragment && canContinue(fragment, start, { depth: firstDepth, outermostFirst })) {
        Object.assign(fragment, { end, lastDepth, outermostFirst });
        for (const frame of next.frames) appendFrame(fragment, frame);
      } else this.openFragment(next);
    }
  }

  getPartial(): PartialBacktraces {
    const fragments = [...new Set([...this.heads, ...this.open.values()])];
    return { tree: this.tree.data, fragments: fragments.sort((a, b) => a.start - b.start) };
  }

  finish(fileNames: string[]): FrameNode[] {
    this.closeFragmentsBefore(Infinity);
    return this.tree.toFrameNodes(fileNames);
  }
}
