import type { ComponentChildren, JSX } from "preact";
import type { NodeVerdict } from "../../generated/brain";
import { Button, keepFocusAway } from "../../ui/Button";
import { type Forest, runningLeaves } from "./forest";
import { StatusSign } from "./StatusSign";
import type { TreeView } from "./tree-view";

interface Props {
  view: TreeView;
  forest: Forest;
  /** There are none while nobody with this brain is watched. */
  verdicts: NodeVerdict[];
  children?: ComponentChildren;
}

/** Names the running leaf and leads to it, and folds the trees. */
export function TreeTools({ view, forest, verdicts, children }: Props): JSX.Element {
  const leaves = runningLeaves(forest, verdicts);
  // With several, each click goes to the next.
  const next = leaves[(leaves.findIndex(({ key }) => key === view.selected.value) + 1) % leaves.length];
  return (
    <div class="tree-tools">
      <button
        type="button"
        class="button plain running-leaf"
        title="Go to the running leaf"
        disabled={!next}
        onMouseDown={keepFocusAway}
        onClick={() => next && view.select(next)}
      >
        <StatusSign status={next ? "running" : "not_run"} />
        <code>{leaves[0]?.box.text ?? "No leaf is running"}</code>
        {leaves.length > 1 && <small>+{leaves.length - 1}</small>}
      </button>
      <Button
        icon="fold"
        label="Fold all but the running path"
        onClick={() => view.foldAllButRunning(forest, verdicts)}
      />
      <Button icon="unfold" label="Unfold all" onClick={() => view.unfoldAll(forest)} />
      {children}
      <Button icon="enlarge" label="More room" isOn={view.isLarge.value} onClick={() => view.toggleSize()} />
    </div>
  );
}
