import type { JSX } from "preact";
import type { Moment } from "../../generated/workshop";
import { Button, keepFocusAway } from "../../ui/Button";
import type { Breaks } from "../breaks";
import type { Workshop } from "../workshop";
import { forestOf, type TreeNode } from "./forest";

const MOMENTS: Record<Moment, string> = {
  starts: "starts",
  succeeds: "succeeds",
  fails: "fails",
  halted: "is halted",
};

/** A switch for each moment at which one node can pause the match. */
export function BreakSwitches(props: { breaks: Breaks; side: number; node: TreeNode }): JSX.Element {
  const { breaks, side, node } = props;
  const set = breaks.onNode(side, node).map(({ moment }) => moment);
  return (
    <fieldset class="break-switches" disabled={node.breakKey === undefined}>
      <legend>{breaks.isFull ? "No more breaks fit" : "Pause when it"}</legend>
      {(Object.keys(MOMENTS) as Moment[]).map((moment) => (
        <Button
          key={moment}
          kind="plain"
          isOn={set.includes(moment)}
          isDisabled={breaks.isFull && !set.includes(moment)}
          onClick={() => breaks.toggleNode(side, node, moment)}
        >
          {MOMENTS[moment]}
        </Button>
      ))}
    </fieldset>
  );
}

/** The breaks on one side's nodes, which may be folded away or gone from the brain. */
export function BreakList({ workshop, side }: { workshop: Workshop; side: number }): JSX.Element | null {
  const { breaks } = workshop;
  const brain = workshop.minds.value[side]?.brain;
  const placed = breaks.placed.value.filter(({ asked }) => asked.side === side);
  if (!brain || placed.length === 0) return null;
  const { nodes } = forestOf(brain);
  return (
    <ul class="break-list" aria-label="Breaks on nodes">
      {placed.map(({ asked, node: number }) => {
        const node = nodes[number ?? -1];
        return (
          <li key={`${asked.key} ${asked.moment}`} class={node ? "" : "warning"}>
            <button
              type="button"
              disabled={!node}
              onMouseDown={keepFocusAway}
              onClick={() => node && workshop.treeView.select(node)}
            >
              Pauses when <code>{node?.box.text ?? breaks.textOf(asked)}</code> {MOMENTS[asked.moment]}
              {node ? `, on line ${node.box.line}` : ", but the brain that plays has no such node"}
            </button>
            <Button icon="close" label="Remove this break" onClick={() => breaks.remove(asked)} />
          </li>
        );
      })}
    </ul>
  );
}

export function WatchedOnlySwitch({ breaks }: { breaks: Breaks }): JSX.Element {
  return (
    <Button kind="plain" isOn={breaks.areForWatchedOnly.value} onClick={() => breaks.toggleWatchedOnly()}>
      Pause only for the watched agent
    </Button>
  );
}
