import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { NodeVerdict } from "../../generated/brain";
import { Button, keepFocusAway } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Sentence, Terms } from "../Terms";
import type { Workshop } from "../workshop";
import { type Forest, runningLeaves, type TreeNode } from "./forest";
import { NodeCard } from "./NodeCard";
import { StatusSign } from "./StatusSign";
import { STATUSES } from "./statuses";
import { TreeTools } from "./TreeTools";

/** Rows are drawn in blocks of this many, and only the blocks that are near the view. */
const BLOCK_ROWS = 40;
/** In pixels. A deep tree has smaller steps, so that its leaves still have room. */
const INDENT = { step: 14, most: 112 };

interface Props {
  workshop: Workshop;
  side: number;
  forest: Forest;
  verdicts: NodeVerdict[];
  /** What the checker says of each line. */
  warnings: Map<number, string>;
}

/** A brain's trees, a node to a row. Every row has one height, so nothing moves while the match runs. */
export function TreeOutline(props: Props): JSX.Element {
  const { workshop, forest, verdicts } = props;
  const view = workshop.treeView;
  const outline = useRef<HTMLElement>(null);
  // The tree of a state that is not active is folded, unless the person has said otherwise.
  const isFolded = ({ id, key, parent }: TreeNode): boolean =>
    view.folds.value[key] ?? (!parent && verdicts[id]?.status === "not_run");
  const rows = unfolded(forest.roots, isFolded);
  const selected = forest.byKey.get(view.selected.value ?? "");
  const [first] = useState(() => selected ?? runningLeaves(forest, verdicts)[0]);
  const scrollTo = (node: TreeNode | undefined): void =>
    outline.current?.querySelector(`[data-node="${node?.id}"]`)?.scrollIntoView({ block: "nearest" });
  useEffect(() => scrollTo(first), []);
  const wanted = view.wanted.value;
  useLayoutEffect(() => {
    if (wanted === undefined) return;
    scrollTo(forest.byKey.get(wanted));
    view.wanted.value = undefined;
  }, [wanted]);

  const blocks = Array.from({ length: Math.ceil(rows.length / BLOCK_ROWS) }, (_, block) =>
    rows.slice(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS),
  );
  const cause = verdicts[selected?.id ?? -1]?.cause;
  return (
    <section
      ref={outline}
      class={`tree-outline ${view.showsReasons.value ? "with-reasons" : ""}`}
      aria-label="Trees"
      style={{ "--indent": `${Math.min(INDENT.step, INDENT.most / forest.depth)}px` }}
    >
      <TreeTools view={view} forest={forest} verdicts={verdicts}>
        <Button
          icon="history"
          kind="mouse-only"
          label="A reason on each row"
          isOn={view.showsReasons.value}
          onClick={() => view.toggleReasons()}
        />
      </TreeTools>
      {[...blocks.entries()].map(([place, block]) => (
        <Block
          key={place}
          rows={block.length}
          isNeeded={block.some(({ key }) => key === selected?.key || key === first?.key)}
          draw={() =>
            block.map((node) => (
              <Row
                key={node.key}
                {...props}
                node={node}
                isFolded={isFolded(node)}
                isCause={node.id === cause}
              />
            ))
          }
        />
      ))}
    </section>
  );
}

function unfolded(nodes: TreeNode[], isFolded: (node: TreeNode) => boolean): TreeNode[] {
  return nodes.flatMap((node) => (isFolded(node) ? [node] : [node, ...unfolded(node.children, isFolded)]));
}

interface BlockProps {
  rows: number;
  /** Whether to draw it even far from the view. */
  isNeeded: boolean;
  draw(): ComponentChildren;
}

function Block({ rows, isNeeded, draw }: BlockProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const [isNear, setNear] = useState(false);
  useLayoutEffect(() => {
    if (!list.current) return;
    const watcher = new IntersectionObserver((changes) => setNear(changes.at(-1)?.isIntersecting === true), {
      root: list.current.closest('[role="tabpanel"]'),
      rootMargin: "100% 0px",
    });
    watcher.observe(list.current);
    return () => watcher.disconnect();
  }, []);
  return (
    <ol ref={list} style={{ "--rows": rows }}>
      {(isNear || isNeeded) && draw()}
    </ol>
  );
}

interface RowProps extends Props {
  node: TreeNode;
  isFolded: boolean;
  /** Whether it is the cause of the selected node's result. */
  isCause: boolean;
}

function Row({ workshop, side, forest, verdicts, warnings, node, isFolded, isCause }: RowProps): JSX.Element {
  const view = workshop.treeView;
  const { line, text, is_leaf: isLeaf } = node.box;
  const verdict = verdicts[node.id];
  const status = verdict?.status ?? "not_run";
  const isSelected = view.selected.value === node.key;
  const warning = warnings.get(line);
  const isAsAbove = verdict?.why === verdicts[node.parent?.id ?? -1]?.why;
  return (
    <li data-node={node.id}>
      <div
        class={`node-row ${status} ${isLeaf ? "leaf" : ""} ${node.parent ? "" : "root"} ${isCause ? "cause" : ""}`}
        style={{ "--depth": node.depth }}
      >
        <small class={workshop.breaks.onNode(side, node).length > 0 ? "line has-break" : "line"}>
          {line}
        </small>
        <i class="guides" />
        {node.children.length > 0 && (
          <button
            type="button"
            class="fold"
            aria-label={`Fold ${text}`}
            aria-pressed={isFolded}
            onMouseDown={keepFocusAway}
            onClick={() => view.fold(node, !isFolded)}
          >
            <Icon name="chevron" />
          </button>
        )}
        <button
          type="button"
          class="node"
          aria-expanded={isSelected}
          title={view.showsReasons.value ? undefined : verdict?.why}
          onMouseDown={keepFocusAway}
          onClick={() => view.toggleSelection(node)}
        >
          <StatusSign status={status} />
          <span class="code">
            {!node.parent && node.state && <b class="state-name">{node.state}</b>}
            {verdict ? <Terms terms={verdict.terms} /> : text}
          </span>
          <span class="notes">
            {isCause && <b>cause</b>}
            {warning && <b title={warning}>warning</b>}
            {isFolded && node.descendants > 0 && <small>{node.descendants} more</small>}
            {verdict?.seconds_left != null && <time>{verdict.seconds_left.toFixed(1)} s</time>}
          </span>
          <span class={isAsAbove ? "reason as-above" : "reason"}>
            <b class="status-word">{STATUSES[status].word}:</b> <Sentence text={verdict?.why ?? ""} />
          </span>
        </button>
      </div>
      {isSelected && (
        <NodeCard
          workshop={workshop}
          side={side}
          forest={forest}
          node={node}
          verdict={verdict}
          warning={warning}
        />
      )}
    </li>
  );
}
