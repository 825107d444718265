import ELK, { type ElkExtendedEdge, type ElkNode } from "elkjs/lib/elk.bundled.js";
import type { Chart } from "../generated/workshop";
import { type Box, LETTER_WIDTH, LINE_HEIGHT, MOST_ARROWS } from "./labels";

// This is loaded on demand, since the layout engine is larger than the rest of the page.

/** A label goes on to another line after this many letters. */
const LABEL_LETTERS = 30;
/** The room below the label of an option, for the bar of its score. */
const BAR_ROOM = 9;
const SPACING = {
  "elk.spacing.nodeNode": "14",
  "elk.spacing.edgeLabel": "1",
  "elk.layered.spacing.nodeNodeBetweenLayers": "14",
};
const FROM_THE_ROOT = { "elk.json.shapeCoords": "ROOT", "elk.json.edgeCoords": "ROOT" };
/** So that a priority list reads from the top. It is asked only where no states nest. */
const IN_ORDER = { "elk.layered.considerModelOrder.strategy": "PREFER_EDGES" };
const PACKED = { ...FROM_THE_ROOT, "elk.algorithm": "box", "elk.aspectRatio": "0.3" };
const LAYERS = {
  ...FROM_THE_ROOT,
  "elk.algorithm": "layered",
  "elk.hierarchyHandling": "INCLUDE_CHILDREN",
};

export interface Layout {
  size: Box;
  /** `state` is a place in the chart. `isAny` marks the dot that stands for any state within it. */
  boxes: (Box & { state: number; isAny: boolean })[];
  /** A label has its lines, each with the start of its baseline. */
  arrows: { rule: number; path: string; label: { x: number; y: number; text: string }[] }[];
}

/** Across or down, whichever is narrower. */
export async function layOut(chart: Chart, stateHeight: number): Promise<Layout> {
  const across = await layOutOneWay(chart, stateHeight, "RIGHT");
  const down = await layOutOneWay(chart, stateHeight, "DOWN");
  return across.size.width <= down.size.width ? across : down;
}

async function layOutOneWay(chart: Chart, stateHeight: number, direction: "RIGHT" | "DOWN"): Promise<Layout> {
  const arrows = chart.arrows.length > MOST_ARROWS ? [] : chart.arrows;
  const firstRuleTo = (state: number): number => arrows.findIndex(({ to }) => to === state);
  const node = (state: number): ElkNode => {
    const { name = "", children = [], has_inner_arrows: hasAny, trees = [] } = chart.states[state] ?? {};
    const any = hasAny && arrows.length > 0 ? [{ id: `any${state}`, width: 34, height: 22 }] : [];
    const width = Math.max(name.length * 7.3 + (trees.length > 0 ? 44 : 30), stateHeight);
    // A state with others inside must still hold its name. In layers that go down, ELK swaps the two sides of it.
    const isSwapped = direction === "DOWN" && arrows.length > 0;
    const atLeast = {
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      "elk.nodeSize.minimum": isSwapped ? `(${stateHeight},${width})` : `(${width},${stateHeight})`,
    };
    return {
      id: `s${state}`,
      width,
      height: stateHeight,
      children: [
        ...any,
        ...children.toSorted((one, other) => firstRuleTo(one) - firstRuleTo(other)).map(node),
      ],
      layoutOptions: {
        ...SPACING,
        ...(state > 0 && children.length > 0 ? atLeast : {}),
        "elk.padding": `[top=${state === 0 ? 8 : stateHeight + 2},left=8,bottom=8,right=8]`,
      },
    };
  };
  const edges = arrows.map(({ rule, from, is_inner: isInner, to, label, best }): ElkExtendedEdge => {
    const lines = wrap(label);
    const width = Math.max(...lines.map((line) => line.length)) * LETTER_WIDTH;
    const height = lines.length * LINE_HEIGHT + (best === null ? 0 : BAR_ROOM);
    const labels = [{ text: lines.join("\n"), width, height }];
    return { id: String(rule), sources: [`${isInner ? "any" : "s"}${from}`], targets: [`s${to}`], labels };
  });
  const isFlat = chart.states.slice(1).every(({ children }) => children.length === 0);
  const graph = await new ELK().layout(
    { ...node(0), edges },
    {
      layoutOptions:
        arrows.length > 0 ? { ...LAYERS, ...(isFlat ? IN_ORDER : {}), "elk.direction": direction } : PACKED,
    },
  );
  const within = (outer: ElkNode): ElkNode[] =>
    outer.children?.flatMap((inner) => [inner, ...within(inner)]) ?? [];
  return {
    size: boxOf(graph),
    boxes: within(graph).map((inner) => ({
      ...boxOf(inner),
      state: Number(/\d+/.exec(inner.id)),
      isAny: inner.id.startsWith("any"),
    })),
    arrows: (graph.edges ?? []).map(({ id, sections, labels }: ElkExtendedEdge) => {
      const points =
        sections?.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
          startPoint,
          ...bendPoints,
          endPoint,
        ]) ?? [];
      const { x = 0, y = 0, text = "" } = labels?.[0] ?? {};
      return {
        rule: Number(id),
        path: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`,
        label: text.split("\n").map((text, line) => ({ x, y: y + 10 + line * LINE_HEIGHT, text })),
      };
    }),
  };
}

/** Breaks a label between words. A word that is longer than a line has one to itself. */
function wrap(label: string): string[] {
  const lines: string[] = [];
  for (const word of label.split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= LABEL_LETTERS) {
      lines[lines.length - 1] = `${last} ${word}`;
    } else {
      lines.push(word);
    }
  }
  return lines;
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box {
  return { x, y, width, height };
}
