import type { ComponentChildren, JSX } from "preact";
import type { NodeVerdict } from "../../generated/brain";
import { Button } from "../../ui/Button";
import { Steady } from "../Steady";
import { Definitions, Sentence, Terms } from "../Terms";
import type { Workshop } from "../workshop";
import type { Forest, TreeNode } from "./forest";
import { BreakSwitches } from "./NodeBreaks";
import { STATUSES } from "./statuses";

interface Props {
  workshop: Workshop;
  side: number;
  forest: Forest;
  node: TreeNode;
  verdict: NodeVerdict | undefined;
  /** What the checker says of its line. */
  warning: string | undefined;
  /** More buttons. */
  children?: ComponentChildren;
}

/** All that can be said of one node, and done with it. */
export function NodeCard({ workshop, side, forest, node, verdict, warning, children }: Props): JSX.Element {
  const { breaks, treeView } = workshop;
  const cause = forest.nodes[verdict?.cause ?? -1];
  return (
    <section class={`node-card ${verdict?.status ?? ""}`} aria-label="Selected node">
      <Steady key={node.key}>
        <p class="code">{verdict ? <Terms terms={verdict.terms} /> : node.box.text}</p>
        {verdict ? (
          <p>
            <b class="status-word">{STATUSES[verdict.status].word}:</b> <Sentence text={verdict.why} />
          </p>
        ) : (
          <p class="aside">Watch an agent that has this brain, to see why it runs or not.</p>
        )}
        <div class="code">
          <Definitions definitions={verdict?.definitions ?? []} />
        </div>
        {warning && <p class="warning">{warning}</p>}
      </Steady>
      <div class="actions">
        <Button kind="plain" isDisabled={!cause} onClick={() => cause && treeView.select(cause)}>
          Go to the cause
        </Button>
        <Button
          kind="plain"
          onClick={() => workshop.edit(side, verdict ? "explained" : "running", node.box.line)}
        >
          Edit line {node.box.line}
        </Button>
        {children}
      </div>
      <BreakSwitches breaks={breaks} side={side} node={node} />
    </section>
  );
}
