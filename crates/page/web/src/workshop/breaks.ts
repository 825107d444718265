import { signal } from "@preact/signals";
import type { Moment, NodeBreak, PlacedBreak, ToolRequest } from "../generated/workshop";
import type { TreeNode } from "./trees/forest";

/** The same as the server's. */
const MOST_NODE_BREAKS = 64;

/** The states and the nodes at which the match is to pause. */
export class Breaks {
  readonly areForWatchedOnly = signal(false);
  /** The breaks on nodes, as the server has found them in the brains that play. */
  readonly placed = signal<PlacedBreak[]>([]);
  private readonly states = signal<[number, string][]>([]);
  /** Each has the text that its node had, to name it by if an edit removes the node. */
  private nodes: { asked: NodeBreak; text: string }[] = [];

  constructor(private readonly ask: (request: ToolRequest) => void) {}

  get isFull(): boolean {
    return this.placed.value.length >= MOST_NODE_BREAKS;
  }

  hasState(side: number, state: string): boolean {
    return this.states.value.some(([itsSide, name]) => itsSide === side && name === state);
  }

  toggleState(side: number, state: string): void {
    const others = this.states.value.filter(([itsSide, name]) => itsSide !== side || name !== state);
    this.states.value = this.hasState(side, state) ? others : [...others, [side, state]];
    this.send();
  }

  onNode(side: number, { id, breakKey }: TreeNode): NodeBreak[] {
    if (breakKey === undefined) return [];
    const found = this.placed.value.filter(({ asked, node }) => asked.side === side && node === id);
    return found.map(({ asked }) => asked);
  }

  toggleNode(side: number, node: TreeNode, moment: Moment): void {
    const existing = this.onNode(side, node).find((asked) => asked.moment === moment);
    if (existing) {
      this.remove(existing);
    } else if (node.breakKey !== undefined && this.nodes.length < MOST_NODE_BREAKS) {
      const asked = { side, key: node.breakKey, moment };
      this.nodes = [...this.without(asked), { asked, text: node.box.text }];
      this.send();
    }
  }

  remove(asked: NodeBreak): void {
    this.nodes = this.without(asked);
    this.send();
  }

  textOf(wanted: NodeBreak): string {
    return this.nodes.find(({ asked }) => areSame(asked, wanted))?.text ?? "";
  }

  toggleWatchedOnly(): void {
    this.areForWatchedOnly.value = !this.areForWatchedOnly.value;
    this.send();
  }

  /** Takes the server's word for where the breaks on nodes are. */
  place(placed: PlacedBreak[]): void {
    if (JSON.stringify(placed) !== JSON.stringify(this.placed.peek())) this.placed.value = placed;
  }

  /** For a new match, whose room may be new too, as after a lost connection. */
  begin(isSameGame: boolean): void {
    if (!isSameGame) {
      this.states.value = [];
      this.nodes = [];
    }
    if (this.states.value.length + this.nodes.length > 0) this.send();
  }

  private without(unwanted: NodeBreak): typeof this.nodes {
    return this.nodes.filter(({ asked }) => !areSame(asked, unwanted));
  }

  private send(): void {
    this.ask({
      type: "break",
      states: this.states.value,
      nodes: this.nodes.map(({ asked }) => asked),
      watched_only: this.areForWatchedOnly.value,
    });
  }
}

function areSame(one: NodeBreak, other: NodeBreak): boolean {
  return one.side === other.side && one.key === other.key && one.moment === other.moment;
}
