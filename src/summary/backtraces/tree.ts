/** A prefix tree of backtraces, of bounded size. It does not depend on the order in which they are added. */
import { foldProcessSet, ProcessSet } from '../../analysis/process-set.ts';
import type { FrameNode } from '../../model/diagnosis.ts';
import { getHostKey } from '../../parse/host-list.ts';
import { getFileIndex } from '../../scan/plan.ts';

/** A tree with more nodes is pruned. */
const MAX_UNPRUNED_NODES = 4000;
/**
 * In a pruned tree, the limit on the product of the child counts along a path, and so on the number of leaves.
 * The product only grows, so a task never collapses a node that the whole log's tree keeps.
 */
const MAX_FAN_OUT = 2048;
const MAX_LISTED_IDS = 16;

export interface TraceFrame {
  name: string;
  position: number;
  line: number;
}

interface TreeNode extends Omit<TraceFrame, 'name'> {
  count: number;
  /** Of the backtraces that end here. Hosts are indexes into `TreeData.hosts`. */
  processes?: Pick<ProcessSet, 'ranks' | 'hosts'>;
  /** Absent once the node is collapsed. */
  children?: Map<string, TreeNode>;
}

/** The form in which a tree passes between threads. */
export interface TreeData {
  root: TreeNode;
  hosts: string[];
  isPruned: boolean;
}

const createNode = (): TreeNode => ({
  count: 0,
  position: Infinity,
  line: 0,
  processes: undefined,
  children: new Map(),
});

function collapseNode(node: TreeNode): void {
  const processes = new ProcessSet();
  const addSubtree = ({ processes: own, children }: TreeNode): void => {
    if (own) processes.add(own);
    children?.forEach(addSubtree);
  };
  addSubtree(node);
  Object.assign(node, { processes, children: undefined });
}

/** Returns the number of descendants that remain. */
function pruneNode(node: TreeNode, parentFanOut: number): number {
  const fanOut = parentFanOut * (node.children?.size ?? 0);
  if (fanOut > MAX_FAN_OUT) collapseNode(node);
  let nodeCount = 0;
  for (const child of node.children?.values() ?? []) nodeCount += 1 + pruneNode(child, fanOut);
  return nodeCount;
}

export class BacktraceTree {
  readonly data: TreeData = { root: createNode(), hosts: [], isPruned: false };
  private readonly hostIds = new Map<string, number>();
  private nodeCount = 0;
  private nodeLimit = MAX_UNPRUNED_NODES;

  private getHostId(name: string): number {
    let id = this.hostIds.get(name);
    // A substring would keep the text that it was cut from in memory, so the name is copied.
    if (id === undefined)
      this.hostIds.set(structuredClone(name), (id = this.data.hosts.push(structuredClone(name)) - 1));
    return id;
  }

  /** Counts `count` backtraces through a child of `parent`. Returns the child, or `parent` if that is collapsed. */
  private enterChild(
    parent: TreeNode,
    name: string,
    first: Omit<TraceFrame, 'name'>,
    count: number,
  ): TreeNode {
    if (!parent.children) return parent;
    let node = parent.children.get(name);
    if (!node) {
      parent.children.set(structuredClone(name), (node = createNode()));
      this.nodeCount++;
    }
    node.count += count;
    if (first.position < node.position) [node.position, node.line] = [first.position, first.line];
    return node;
  }

  private prune(): void {
    this.data.isPruned = true;
    this.nodeCount = pruneNode(this.data.root, 1);
    this.nodeLimit = Math.max(MAX_UNPRUNED_NODES, 2 * this.nodeCount);
  }

  /** `frames` are ordered outermost first. */
  addTrace(frames: TraceFrame[], rank?: number, host?: string): void {
    let node = this.data.root;
    node.count++;
    if (frames[0] && frames[0].position < node.position)
      [node.position, node.line] = [frames[0].position, frames[0].line];
    for (const frame of frames) node = this.enterChild(node, frame.name, frame, 1);
    node.processes ??= new ProcessSet();
    if (rank !== undefined) node.processes.ranks.add(rank);
    if (host) node.processes.hosts.add(this.getHostId(host));
    if (this.nodeCount > this.nodeLimit) this.prune();
  }

  addTree({ root, hosts, isPruned }: TreeData): void {
    const hostIds = Int32Array.from(hosts, (host) => this.getHostId(host));
    const addNode = (target: TreeNode, { processes, children }: TreeNode): void => {
      if (!children) collapseNode(target);
      if (processes) {
        target.processes ??= new ProcessSet();
        target.processes.ranks.addAll(processes.ranks);
        target.processes.hosts.addRemapped(processes.hosts, hostIds);
      }
      for (const [name, child] of children ?? [])
        addNode(this.enterChild(target, name, child, child.count), child);
    };
    const target = this.data.root;
    target.count += root.count;
    if (root.position < target.position) [target.position, target.line] = [root.position, root.line];
    addNode(target, root);
    if (isPruned || this.nodeCount > this.nodeLimit) this.prune();
  }

  toFrameNodes(fileNames: string[]): FrameNode[] {
    if (this.data.isPruned) this.prune();
    const { root, hosts } = this.data;
    // Sorted names make the listed hosts independent of the order of tasks. A domain does not tell hosts apart.
    const nameByKey = new Map(hosts.toSorted().map((host) => [getHostKey(host), host]));
    const names = [...nameByKey.values()];
    const idByKey = new Map([...nameByKey.keys()].map((key, id) => [key, id]));
    const hostIds = Int32Array.from(hosts, (host) => idByKey.get(getHostKey(host)) ?? 0);
    const convertNode = (frame: string, node: TreeNode, parentProcesses: ProcessSet): FrameNode => {
      const processes = new ProcessSet();
      if (node.processes) {
        processes.ranks.addAll(node.processes.ranks);
        processes.hosts.addRemapped(node.processes.hosts, hostIds);
      }
      const children = [...(node.children ?? [])]
        .sort(
          ([nameA, a], [nameB, b]) =>
            b.count - a.count || a.position - b.position || (nameA < nameB ? -1 : 1),
        )
        .map(([name, child]) => convertNode(name, child, processes));
      parentProcesses.add(processes);
      return {
        frame,
        count: node.count,
        ...(!node.children && { isCollapsed: true }),
        ...foldProcessSet(processes, names, MAX_LISTED_IDS),
        first: { file: fileNames[getFileIndex(node.position)] ?? '', line: node.line },
        children,
      };
    };
    const top = convertNode('?', root, new ProcessSet());
    return top.isCollapsed ? [top] : top.children;
  }
}
