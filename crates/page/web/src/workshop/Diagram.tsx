import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../files";
import type { Chart, StateBox } from "../generated/workshop";
import { CLICK, isTouch } from "../input/touch";
import { Button, keepFocusAway } from "../ui/Button";
import type { Box, Layout } from "./layout";
import type { Workshop } from "./workshop";

// The colours are attributes and not styles, so that a saved picture stands alone.
const PAPER = "#f6f4ee";
const INK = "#1d2333";
const PENCIL = "#6b7386";
const LIT = "#ffc53d";
const BREAK = "#ee4b42";
const ARROW_COLOURS: Record<string, string> = { fired: "#0f8a3c", held: "#0f8a3c", beaten: "#c2410c" };
/** A wider picture scrolls. Under a finger it never shrinks, so that a state is large enough to tap. */
const SMALLEST_SCALE = isTouch() ? 1 : 0.6;

/** The state diagram, with the inspected agent's active states lit. */
export function Diagram({ workshop, chart }: { workshop: Workshop; chart: Chart }): JSX.Element {
  const [drawn, setDrawn] = useState<{ chart: Chart; layout: Layout }>();
  const picture = useRef<SVGSVGElement>(null);
  useEffect(() => {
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
  const { inspection } = workshop.status.value ?? {};
  const explanation = inspection?.side === workshop.side.value ? inspection.explanation : null;
  useEffect(() => {
    const lit = picture.current?.querySelectorAll('[aria-current="true"]');
    lit?.item(lit.length - 1)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [drawn, explanation?.active.join()]);
  if (!drawn) return <p class="aside">Drawing…</p>;

  const { size, boxes, arrows, hasArrows } = drawn.layout;
  // The verdicts of a brain that has been replaced are about other rules than these.
  const verdicts = workshop.replacedBrain() === undefined ? explanation?.verdicts : undefined;
  const save = (): void => {
    if (!picture.current) return;
    const svg = new XMLSerializer().serializeToString(picture.current);
    download(`${drawn.chart.states[0]?.name}.svg`, svg);
  };
  return (
    <>
      <div class="diagram">
        <div style={{ minWidth: `${size.width * SMALLEST_SCALE}px`, maxWidth: `${size.width * 1.3}px` }}>
          <svg
            ref={picture}
            viewBox={`0 0 ${size.width} ${size.height}`}
            font-family="monospace"
            font-size="11"
          >
            <title>State diagram</title>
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
            <rect width={size.width} height={size.height} fill={PAPER} />
            {boxes.map(({ state: id, isAny, ...box }) => {
              const state = drawn.chart.states[id];
              if (isAny || !state) return <AnyState key={`any${id}`} box={box} />;
              return (
                <State
                  key={id}
                  box={box}
                  state={state}
                  isLit={explanation?.active.includes(state.name) === true}
                  workshop={workshop}
                />
              );
            })}
            {arrows.map(({ rule, path, label }) => {
              const verdict = verdicts?.find((verdict) => verdict.rule === rule);
              const colour = ARROW_COLOURS[verdict?.fate.kind ?? ""];
              return (
                <g key={rule}>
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
                </g>
              );
            })}
          </svg>
        </div>
      </div>
      <p class="aside">
        {hasArrows
          ? "A green arrow fired or held, and an orange one was beaten."
          : "There are too many arrows to draw."}{" "}
        {CLICK} a state to pause when it is entered.
      </p>
      <div class="actions">
        <Button
          kind="plain"
          isOn={workshop.breaksForWatchedOnly.value}
          onClick={() => {
            workshop.breaksForWatchedOnly.value = !workshop.breaksForWatchedOnly.value;
            workshop.sendBreaks();
          }}
        >
          Pause only for the watched agent
        </Button>
        <Button icon="save" kind="plain" onClick={save}>
          Save SVG
        </Button>
      </div>
    </>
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
  const hasBreak = workshop.hasBreak(state.name);
  return (
    <g
      role="switch"
      tabindex={0}
      aria-label={`Pause at ${state.name}`}
      aria-checked={hasBreak}
      aria-current={isLit}
      onMouseDown={keepFocusAway}
      onClick={() => workshop.toggleBreak(state.name)}
      onKeyDown={({ key }) => {
        if (key === "Enter") workshop.toggleBreak(state.name);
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
      {hasBreak && <circle cx={box.x + 8} cy={box.y + 13} r="4.5" fill={BREAK} />}
    </g>
  );
}
