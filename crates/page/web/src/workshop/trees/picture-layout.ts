import { type Box, LETTER_WIDTH, LINE_HEIGHT } from "../labels";
import type { TreeNode } from "./forest";

const LABEL = { letters: 24, lines: 3 };
/** In the picture's units, which are about pixels. */
export const SIGN_WIDTH = 20;
const PADDING = 5;
const MARGIN = 10;
const GAP = { across: 20, down: 6 };

export interface PlacedNode extends Box {
  node: TreeNode;
  lines: string[];
  /** The line that leads to it from its parent, unless it hangs right below that. */
  branch: string | undefined;
}

export interface TreeLayout {
  width: number;
  height: number;
  nodes: PlacedNode[];
}

/**
 * Lays a tree out from left to right, with children from the top down in their order. An only child hangs below its
 * parent, so that a chain of decorators takes no more width than one node.
 */
export function layOutTree(
  root: TreeNode,
  isFolded: (node: TreeNode) => boolean,
  leastSize: number,
): TreeLayout {
  const nodes: PlacedNode[] = [];
  const shownChildren = (node: TreeNode): TreeNode[] => (isFolded(node) ? [] : node.children);
  const chainFrom = (node: TreeNode): TreeNode[] => {
    const [child, second] = shownChildren(node);
    return child && !second ? [node, ...chainFrom(child)] : [node];
  };

  /** Gives the bottom of all that it placed. */
  const place = (first: TreeNode, x: number, top: number, fork?: { x: number; y: number }): number => {
    const chain = chainFrom(first).map((node) => ({ node, lines: labelOf(node, isFolded(node)) }));
    const letters = Math.max(...chain.flatMap(({ lines }) => lines.map((line) => line.length)));
    const width = Math.max(leastSize, SIGN_WIDTH + letters * LETTER_WIDTH + PADDING);
    let y = top;
    let last = { node: first, top, middle: top };
    for (const { node, lines } of chain) {
      const height = Math.max(leastSize, lines.length * LINE_HEIGHT + 2 * PADDING);
      const middle = y + leastSize / 2;
      const branch =
        fork && node === first ? `M${fork.x} ${fork.y}h${GAP.across / 2}V${middle}H${x}` : undefined;
      nodes.push({ node, lines, branch, x, y, width, height });
      last = { node, top: y, middle };
      y += height;
    }
    let next = last.top;
    for (const child of shownChildren(last.node)) {
      next = place(child, x + width + GAP.across, next, { x: x + width, y: last.middle }) + GAP.down;
    }
    return Math.max(y, next - GAP.down);
  };

  const bottom = place(root, MARGIN, MARGIN);
  const right = Math.max(...nodes.map(({ x, width }) => x + width));
  return { width: right + MARGIN, height: bottom + MARGIN, nodes };
}

/** A label that is too long is cut short. The node's tooltip and its card have all of it. */
function labelOf({ box, descendants }: TreeNode, isFolded: boolean): string[] {
  const lines: string[] = [];
  let rest = box.text;
  while (rest !== "" && lines.length < LABEL.lines) {
    const length = rest.length <= LABEL.letters ? rest.length : lineLength(rest);
    lines.push(rest.slice(0, length).trimEnd());
    rest = rest.slice(length).trimStart();
  }
  if (rest !== "") lines.push(`${lines.pop()}…`);
  if (isFolded && descendants > 0) lines.push(`+ ${descendants} more`);
  return lines;
}

/** A line ends after a space or an opening bracket, if it has one. */
function lineLength(text: string): number {
  const last = Math.max(text.lastIndexOf(" ", LABEL.letters), text.lastIndexOf("(", LABEL.letters - 1));
  return last > 0 ? last + 1 : LABEL.letters;
}
