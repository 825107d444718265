import { batch, signal } from "@preact/signals";
import type { NodeVerdict } from "../../generated/brain";
import { recall, recallJson, remember } from "../../storage";
import { ancestorsOf, type Forest, type TreeNode } from "./forest";

/** How the person has chosen to look at trees. The Why and Diagram tabs share it, and nodes are known by their keys. */
export class TreeView {
  readonly selected = signal<string | undefined>();
  /** A node to scroll to, until that is done. */
  readonly wanted = signal<string | undefined>();
  readonly showsReasons = signal(recall("tree-reasons") !== "off");
  readonly isLarge = signal(recall("tree-size", "tab") === "large");
  /** Whether each node is folded, if the person has said. */
  readonly folds = signal(recallJson<Record<string, boolean>>("tree-folds", "tab") ?? {});

  toggleReasons(): void {
    this.showsReasons.value = !this.showsReasons.value;
    remember("tree-reasons", this.showsReasons.value ? null : "off");
  }

  toggleSize(): void {
    this.isLarge.value = !this.isLarge.value;
    remember("tree-size", this.isLarge.value ? "large" : null, "tab");
  }

  toggleSelection(node: TreeNode): void {
    if (this.selected.value === node.key) this.selected.value = undefined;
    else this.select(node);
  }

  /** Selects a node, unfolds what hides it, and scrolls to it. */
  select(node: TreeNode): void {
    batch(() => {
      this.setFolds(ancestorsOf(node), () => false);
      this.selected.value = node.key;
      this.wanted.value = node.key;
    });
  }

  fold(node: TreeNode, isFolded: boolean): void {
    this.setFolds([node], () => isFolded);
  }

  unfoldAll(forest: Forest): void {
    this.setFolds(forest.nodes, () => false);
  }

  /** Leaves the running path open, with the siblings of each node on it. It does not follow later thinks. */
  foldAllButRunning(forest: Forest, verdicts: NodeVerdict[]): void {
    const branches = forest.nodes.filter(({ parent }) => parent);
    this.setFolds(branches, ({ id }) => verdicts[id]?.status !== "running");
  }

  private setFolds(nodes: TreeNode[], isFolded: (node: TreeNode) => boolean): void {
    const folds = { ...this.folds.value };
    for (const node of nodes) {
      if (node.children.length > 0) folds[node.key] = isFolded(node);
    }
    this.folds.value = folds;
    remember("tree-folds", JSON.stringify(folds), "tab");
  }
}
