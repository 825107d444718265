import type { NodeVerdict } from "../../generated/brain";
import type { BrainCard, NodeBox } from "../../generated/workshop";

export interface TreeNode {
  readonly id: number;
  /** Stays the same through an edit of other lines, which its number does not. */
  readonly key: string;
  /** What the server knows it by. A node of a brain that has been replaced has none. */
  readonly breakKey: string | undefined;
  readonly box: NodeBox;
  /** The state that its tree is in, unless that is the file itself, or its brain has been replaced. */
  readonly state: string | undefined;
  readonly depth: number;
  readonly parent: TreeNode | undefined;
  readonly children: TreeNode[];
  /** How many nodes are below it. They have the numbers that follow its own. */
  descendants: number;
}

/** All the trees of one brain. */
export interface Forest {
  readonly nodes: TreeNode[];
  readonly roots: TreeNode[];
  readonly byKey: Map<string, TreeNode>;
  readonly depth: number;
}

const FORESTS = new WeakMap<NodeBox[], Forest>();

/** The trees of a brain that plays, or else those of the one that it has replaced. They are linked only once. */
export function forestOf(brain: BrainCard, replaced?: NodeBox[] | null): Forest {
  const boxes = replaced ?? brain.chart.nodes;
  const forest = FORESTS.get(boxes) ?? link(boxes, brain, !replaced);
  FORESTS.set(boxes, forest);
  return forest;
}

function link(boxes: NodeBox[], { chart, node_keys: breakKeys }: BrainCard, isPlaying: boolean): Forest {
  const nodes: TreeNode[] = [];
  const timesSeen = new Map<string, number>();
  for (const [id, box] of boxes.entries()) {
    const parent = box.parent === null ? undefined : nodes[box.parent];
    const state = chart.states[box.state]?.name;
    const likeness = `${state} ${box.text}`;
    const earlier = timesSeen.get(likeness) ?? 0;
    timesSeen.set(likeness, earlier + 1);
    const node: TreeNode = {
      id,
      key: `${earlier} ${likeness}`,
      breakKey: isPlaying ? breakKeys[id] : undefined,
      box,
      state: isPlaying && box.state > 0 ? state : undefined,
      depth: parent ? parent.depth + 1 : 0,
      parent,
      children: [],
      descendants: 0,
    };
    parent?.children.push(node);
    nodes.push(node);
  }
  for (const { parent, descendants } of nodes.toReversed()) {
    if (parent) parent.descendants += descendants + 1;
  }
  return {
    nodes,
    roots: nodes.filter(({ parent }) => !parent),
    byKey: new Map(nodes.map((node) => [node.key, node])),
    depth: Math.max(0, ...nodes.map(({ depth }) => depth)),
  };
}

export function runningLeaves({ nodes }: Forest, verdicts: NodeVerdict[]): TreeNode[] {
  return nodes.filter(({ id, box }) => box.is_leaf && verdicts[id]?.status === "running");
}

/** From its parent up to its root. */
export function ancestorsOf({ parent }: TreeNode): TreeNode[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}
