import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { NodeStatus, NodeVerdict } from "../../generated/brain";
import { isTouch } from "../../input/touch";
import { keepFocusAway } from "../../ui/Button";
import { LETTER_WIDTH, LINE_HEIGHT } from "../labels";
import { BREAK, GREEN, INK, LIT, ORANGE, PAPER, PENCIL, Picture } from "../Picture";
import type { Workshop } from "../workshop";
import type { TreeNode } from "./forest";
import { layOutTree, type PlacedNode, SIGN_WIDTH } from "./picture-layout";
import { STATUSES } from "./statuses";
import type { TreeView } from "./tree-view";

const SELECTED = "#1f63d6";
const CAPTION_HEIGHT = 20;
const COLOURS: Record<NodeStatus, { fill: string; mark: string }> = {
  running: { fill: LIT, mark: INK },
  succeeded: { fill: "#d5f2dc", mark: GREEN },
  failed: { fill: "#fde0db", mark: "#c62f26" },
  halted: { fill: "#ffe3c4", mark: ORANGE },
  not_run: { fill: "white", mark: PENCIL },
};

interface Props {
  workshop: Workshop;
  root: TreeNode;
  /** There are none while nobody with this brain is watched. */
  verdicts: NodeVerdict[];
  /** The node that is the cause of the selected one's result. */
  cause: number | undefined;
}

/** One tree as boxes and lines, with the running path lit. */
export function TreePicture({ workshop, root, verdicts, cause }: Props): JSX.Element {
  const view = workshop.treeView;
  const folds = view.folds.value;
  const { width, height, nodes } = useMemo(
    () => layOutTree(root, ({ key }) => folds[key] === true, isTouch() ? 44 : 23),
    [root, folds],
  );
  const branches = useMemo(() => nodes.map(({ branch }) => branch).join(""), [nodes]);
  const running = nodes.filter(({ node }) => verdicts[node.id]?.status === "running");
  const caption = root.state === undefined ? "Tree" : `Tree in ${root.state}`;
  return (
    <Picture
      title={caption}
      width={Math.max(width, caption.length * LETTER_WIDTH + 20)}
      height={height + CAPTION_HEIGHT}
      scales={[0.8, 1.15]}
    >
      <text x="10" y="19" font-weight="bold" fill={PENCIL}>
        {caption}
      </text>
      <g transform={`translate(0 ${CAPTION_HEIGHT})`} stroke-linejoin="round" stroke-linecap="round">
        <path d={branches} fill="none" stroke={PENCIL} />
        <path d={running.map(({ branch }) => branch).join("")} fill="none" stroke={INK} stroke-width="3.5" />
        {nodes.map((placed) => {
          const { id, key } = placed.node;
          return (
            <NodeShape
              key={key}
              view={view}
              placed={placed}
              status={verdicts[id]?.status ?? "not_run"}
              time={verdicts[id]?.seconds_left?.toFixed(1)}
              emphasis={key === view.selected.value ? "selected" : id === cause ? "cause" : undefined}
              hasBreak={workshop.breaks.onNode(workshop.side.value, placed.node).length > 0}
            />
          );
        })}
      </g>
    </Picture>
  );
}

interface ShapeProps {
  view: TreeView;
  placed: PlacedNode;
  status: NodeStatus;
  /** The seconds that it still has to count. */
  time: string | undefined;
  emphasis: "selected" | "cause" | undefined;
  hasBreak: boolean;
}

/** Few of a large tree's nodes change from one think to the next, and the others are left as they are. */
function NodeShape(props: ShapeProps): JSX.Element {
  return useMemo(() => drawNode(props), Object.values(props));
}

function drawNode({ view, placed, status, time, emphasis, hasBreak }: ShapeProps): JSX.Element {
  const { node, lines, x, y, width, height } = placed;
  const { fill, mark } = COLOURS[status];
  const { word, sign, isFilled } = STATUSES[status];
  const firstBaseline = (height - lines.length * LINE_HEIGHT) / 2 + 10;
  const radius = node.box.is_leaf ? 11 : 3;
  return (
    <g
      role="switch"
      tabindex={0}
      data-node={node.id}
      aria-label={`Line ${node.box.line}, ${node.box.text}: ${word}`}
      aria-checked={emphasis === "selected"}
      transform={`translate(${x} ${y})`}
      onMouseDown={keepFocusAway}
      onClick={() => view.toggleSelection(node)}
      onKeyDown={({ key }) => {
        if (key === "Enter") view.toggleSelection(node);
      }}
    >
      <title>{`Line ${node.box.line}: ${node.box.text}`}</title>
      <rect
        width={width}
        height={height}
        rx={radius}
        fill={fill}
        stroke={mark}
        stroke-width={status === "running" ? 2 : 1}
      />
      {emphasis && (
        <rect
          x="1"
          y="1"
          width={width - 2}
          height={height - 2}
          rx={radius}
          fill="none"
          stroke={SELECTED}
          stroke-width="3"
          stroke-dasharray={emphasis === "cause" ? "3 6" : undefined}
        />
      )}
      <path
        d={sign}
        transform={`translate(5 ${height / 2 - 6}) scale(0.5)`}
        fill={isFilled ? mark : "none"}
        stroke={mark}
        stroke-width="4"
      />
      <text fill={status === "not_run" ? "#555d70" : INK} font-weight={node.box.is_leaf ? undefined : "bold"}>
        {[...lines.entries()].map(([row, line]) => (
          <tspan key={row} x={SIGN_WIDTH} y={firstBaseline + row * LINE_HEIGHT}>
            {line}
          </tspan>
        ))}
      </text>
      {time !== undefined && <TimeLeft text={`${time} s`} right={width} />}
      {hasBreak && <circle cx="1" cy="2" r="4.5" fill={BREAK} stroke={PAPER} />}
    </g>
  );
}

function TimeLeft({ text, right }: { text: string; right: number }): JSX.Element {
  const width = text.length * 5.5 + 6;
  return (
    <g transform={`translate(${right + 8 - width} -6)`}>
      <rect width={width} height="12" rx="6" fill={INK} />
      <text x="3" y="9" font-size="9" fill={PAPER}>
        {text}
      </text>
    </g>
  );
}
