import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Explanation } from "../generated/brain";
import type { Chart, StateBox } from "../generated/workshop";
import { isTouch } from "../input/touch";
import { keepFocusAway } from "../ui/Button";
import type { Box } from "./labels";
import type { Layout } from "./layout";
import { BREAK, GREEN, INK, LIT, ORANGE, PAPER, PENCIL, Picture } from "./Picture";
import { fullScoreOf } from "./scores";
import type { Workshop } from "./workshop";

const ARROW_COLOURS: Record<string, string> = { fired: GREEN, held: GREEN, beaten: ORANGE };
const BAR_WIDTH = 70;

interface Drawn {
  chart: Chart;
  layout: Layout;
}

interface Props {
  workshop: Workshop;
  drawn: Drawn;
  /** The inspected agent's states. */
  active: string[];
  /** Its last think, if that was of this brain. */
  think: Explanation | null;
}

/** The latest chart that has been laid out, which takes a while. A brain with no states needs none. */
export function useStateLayout(chart: Chart): Drawn | undefined {
  const [drawn, setDrawn] = useState<Drawn>();
  useEffect(() => {
    if (chart.states.length <= 1) return;
    let isWanted = true;
    import("./layout")
      .then(({ layOut }) => layOut(chart, isTouch() ? 44 : 26))
      .then((layout) => {
        if (isWanted) setDrawn({ chart, layout });
      });
    return () => {
      isWanted = false;
    };
  }, [chart]);
  return drawn;
}

/** The state diagram, with the inspected agent's active states lit. */
export function StatePicture({ workshop, drawn, active, think }: Props): JSX.Element {
  const states = useRef<SVGGElement>(null);
  useEffect(() => {
    // The person may be reading a tree further down.
    if (drawn.chart.nodes.length > 0) return;
    const lit = states.current?.querySelectorAll('[aria-current="true"]');
    lit?.item(lit.length - 1)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [drawn, active.join()]);

  const { size, boxes, arrows } = drawn.layout;
  return (
    <Picture title="State diagram" width={size.width} height={size.height} scales={[0.6, 1.3]}>
      <marker
        id="tip"
        viewBox="0 0 8 8"
        refX="8"
        refY="4"
        markerWidth="8"
        markerHeight="8"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0L8 4L0 8z" fill={PENCIL} />
      </marker>
      <g ref={states}>
        {boxes.map(({ state: id, isAny, ...box }) => {
          const state = drawn.chart.states[id];
          if (isAny || !state) return <AnyState key={`any${id}`} box={box} />;
          return (
            <State key={id} box={box} state={state} isLit={active.includes(state.name)} workshop={workshop} />
          );
        })}
      </g>
      {arrows.map((arrow) => (
        <Arrow key={arrow.rule} arrow={arrow} think={think} />
      ))}
    </Picture>
  );
}

/** An option of a `best` has a bar for its score below its label. */
function Arrow({ arrow, think }: Pick<Props, "think"> & { arrow: Layout["arrows"][number] }): JSX.Element {
  const { rule, path, label } = arrow;
  const verdict = think?.verdicts.find((verdict) => verdict.rule === rule);
  const colour = ARROW_COLOURS[verdict?.fate.kind ?? ""];
  const best = think?.bests.find(({ options }) => options.some((option) => option.rule === rule));
  const option = best?.options.find((option) => option.rule === rule);
  const total = option?.counts ? (option.score ?? 0) + option.margin : 0;
  const lastLine = label.at(-1);
  return (
    <g>
      <path
        d={path}
        fill="none"
        stroke={colour ?? PENCIL}
        stroke-width={colour ? 2.5 : 1}
        marker-end="url(#tip)"
      />
      <text fill={colour ?? INK}>
        {label.map(({ x, y, text }) => (
          <tspan key={y} x={x} y={y}>
            {text}
          </tspan>
        ))}
      </text>
      {best && lastLine && (
        <g transform={`translate(${lastLine.x} ${lastLine.y + 4})`}>
          <rect width={BAR_WIDTH} height="6" rx="2" fill={INK} fill-opacity="0.12" />
          <rect
            width={BAR_WIDTH * Math.max(0, Math.min(1, total / fullScoreOf(best)))}
            height="6"
            rx="2"
            fill={colour ?? PENCIL}
          />
        </g>
      )}
    </g>
  );
}

function AnyState({ box }: { box: Box }): JSX.Element {
  return (
    <g>
      <rect {...box} rx="11" fill={INK} />
      <text x={box.x + box.width / 2} y={box.y + 15} text-anchor="middle" fill={PAPER}>
        any
      </text>
    </g>
  );
}

interface StateProps {
  box: Box;
  state: StateBox;
  isLit: boolean;
  workshop: Workshop;
}

function State({ box, state, isLit, workshop }: StateProps): JSX.Element {
  const hasBreak = workshop.breaks.hasState(workshop.side.value, state.name);
  const toggleBreak = (): void => workshop.breaks.toggleState(workshop.side.value, state.name);
  return (
    <g
      role="switch"
      tabindex={0}
      aria-label={`Pause at ${state.name}`}
      aria-checked={hasBreak}
      aria-current={isLit}
      onMouseDown={keepFocusAway}
      onClick={toggleBreak}
      onKeyDown={({ key }) => {
        if (key === "Enter") toggleBreak();
      }}
    >
      <rect
        {...box}
        rx="7"
        fill={isLit ? LIT : "white"}
        fill-opacity={state.children.length > 0 ? 0.35 : 1}
        stroke={INK}
        stroke-width={state.is_initial ? 2.5 : 1}
        stroke-dasharray={state.is_parallel ? "5 3" : undefined}
      />
      <text x={box.x + 15} y={box.y + 17} font-size="12" font-weight="bold" fill={INK}>
        {state.name}
      </text>
      {state.trees.length > 0 && (
        <path
          d={`M${box.x + box.width - 19} ${box.y + 8}h11m-8 0v10h8m-8-5h8`}
          fill="none"
          stroke={INK}
          stroke-width="1.5"
        >
          <title>It has a tree, which is drawn below.</title>
        </path>
      )}
      {hasBreak && <circle cx={box.x + 8} cy={box.y + 13} r="4.5" fill={BREAK} />}
    </g>
  );
}
