import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { BrainCard } from "../generated/workshop";
import { CLICK } from "../input/touch";
import { Button } from "../ui/Button";
import { MOST_ARROWS } from "./labels";
import { savePictures } from "./Picture";
import { StatePicture, useStateLayout } from "./StatePicture";
import { forestOf, runningLeaves } from "./trees/forest";
import { BreakList, WatchedOnlySwitch } from "./trees/NodeBreaks";
import { NodeCard } from "./trees/NodeCard";
import { TreePicture } from "./trees/TreePicture";
import { TreeTools } from "./trees/TreeTools";
import type { Workshop } from "./workshop";

/** A brain's states and each of its trees, lit as they are for the inspected agent. */
export function Diagram({ workshop, brain }: { workshop: Workshop; brain: BrainCard }): JSX.Element {
  const { chart } = brain;
  const view = workshop.treeView;
  const side = workshop.side.value;
  const sheet = useRef<HTMLDivElement>(null);
  const forest = forestOf(brain);
  const { inspection } = workshop.status.value ?? {};
  const explanation = inspection?.side === side ? inspection.explanation : null;
  // The think of a brain that has been replaced is about other rules and nodes than these.
  const think = workshop.replacedBrain() === undefined ? explanation : null;
  const verdicts = think?.nodes ?? [];
  const selected = forest.byKey.get(view.selected.value ?? "");

  const scrollTo = (node: number | undefined): void =>
    sheet.current
      ?.querySelector(`[data-node="${node}"]`)
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const hasStates = chart.states.length > 1;
  const drawn = useStateLayout(chart);
  const isReady = !hasStates || drawn !== undefined;
  const first = selected ?? (hasStates ? undefined : runningLeaves(forest, verdicts)[0]);
  useEffect(() => scrollTo(first?.id), [isReady]);
  const wanted = view.wanted.value;
  useLayoutEffect(() => {
    if (wanted === undefined) return;
    scrollTo(forest.byKey.get(wanted)?.id);
    view.wanted.value = undefined;
  }, [wanted]);

  const hasTrees = forest.roots.length > 0;
  if (!hasStates && !hasTrees) return <p class="aside">This brain has no states and no trees to draw.</p>;
  if (!isReady) return <p class="aside">Drawing…</p>;
  const isFolded = view.folds.value[selected?.key ?? ""] === true;
  return (
    <>
      {hasTrees && <TreeTools view={view} forest={forest} verdicts={verdicts} />}
      <div class={`diagram ${hasTrees ? "with-trees" : ""}`} ref={sheet}>
        {hasStates && drawn && (
          <StatePicture workshop={workshop} drawn={drawn} active={explanation?.active ?? []} think={think} />
        )}
        {forest.roots.map((root) => (
          <TreePicture
            key={root.key}
            workshop={workshop}
            root={root}
            verdicts={verdicts}
            cause={verdicts[selected?.id ?? -1]?.cause ?? undefined}
          />
        ))}
      </div>
      {selected ? (
        <NodeCard
          workshop={workshop}
          side={side}
          forest={forest}
          node={selected}
          verdict={verdicts[selected.id]}
          warning={brain.findings.find(({ line }) => line === selected.box.line)?.message}
        >
          {selected.children.length > 0 && (
            <Button kind="plain" onClick={() => view.fold(selected, !isFolded)}>
              {isFolded ? "Unfold" : "Fold"}
            </Button>
          )}
          <Button icon="close" label="Close" onClick={() => view.toggleSelection(selected)} />
        </NodeCard>
      ) : (
        <>
          <p class="aside">
            {chart.arrows.length > MOST_ARROWS && "There are too many arrows to draw. "}
            {chart.arrows.length > 0 &&
              chart.arrows.length <= MOST_ARROWS &&
              "A green arrow fired or held, and an orange one was beaten. "}
            {hasStates && `${CLICK} a state to pause when it is entered. `}
            {hasTrees && `${CLICK} a node to see why it ran or did not, or to pause at it.`}
          </p>
          <BreakList workshop={workshop} side={side} />
          <div class="actions">
            <WatchedOnlySwitch breaks={workshop.breaks} />
            <Button
              icon="save"
              kind="plain"
              onClick={() => sheet.current && savePictures(chart.states[0]?.name ?? "brain", sheet.current)}
            >
              Save SVG
            </Button>
          </div>
        </>
      )}
    </>
  );
}
