import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { pickFiles } from "../files";
import { isTouch } from "../input/touch";
import { CatchUp } from "../probe/CatchUp";
import { isProbe, probeCard, ticksASecond } from "../probe/probe";
import type { Session } from "../session/session";
import { Button, keepFocusAway } from "../ui/Button";
import { coloursOf, drawLanes, LANE_HEIGHT, type Lane, lanesOf } from "./lanes";
import { stopwatch } from "./time";

/** The seconds that the lanes show at each zoom. The first is the whole match. */
const SPANS = [Infinity, 30, 5];
/** The whole match is shown in steps of this many seconds, so that the lanes do not creep as it grows. */
const STEP = 30;
/** In pixels. */
const MARK_REACH = isTouch() ? 12 : 5;

/** The stretch of the match that the lanes show, which has the tick in it. A probe forgets what is before `first`. */
function ticksOnShow(
  { first, tick, end }: { first: number; tick: number; end: number },
  seconds: number,
): { from: number; span: number } {
  // A probe's rate is an average, whose small changes must not move the lanes.
  const rate = Number(ticksASecond().toPrecision(1));
  const step = STEP * rate;
  const origin = Math.floor(first / step) * step;
  const span = Math.min(seconds * rate, (Math.floor(Math.max(0, end - origin) / step) + 1) * step);
  return { from: origin + Math.floor((tick - origin) / span) * span, span };
}

/** A lane of states for each agent, with marks for events. Dragging across it goes to that tick. */
export function Scrubber({ session }: { session: Session }): JSX.Element {
  const { workshop, viewpoint } = session;
  const [zoom, setZoom] = useState(0);
  const allEntries = workshop.entries.value;
  const shownSide = viewpoint.side.value;
  const entries = useMemo(() => {
    if (shownSide === null) return allEntries;
    return allEntries.filter(({ agent }) => agent !== null && !viewpoint.isSecret(agent));
  }, [allEntries, shownSide, viewpoint]);
  const frame = session.playback.frame.value;
  const tick = frame?.tick ?? 0;
  const forkedAt = workshop.status.value?.comparison?.forked_at;
  // Until the workshop has said where the match ends, the slider would stop short of it.
  const isEndKnown = workshop.status.value !== undefined;
  const end = Math.max(tick, workshop.status.value?.end ?? 0);
  const first = probeCard.value?.first ?? 0;
  const { from, span } = ticksOnShow({ first, tick, end }, SPANS[zoom] ?? 0);
  const lanes = useMemo(() => lanesOf(entries), [entries]);
  const legend = useMemo(() => [...coloursOf(entries, true)], [entries]);

  const canvas = useRef<HTMLCanvasElement>(null);
  const drawnEnd = workshop.status.value?.end ?? 0;
  useEffect(() => {
    const target = canvas.current;
    if (!target) return;
    const sizing = new ResizeObserver(() =>
      drawLanes(target, entries, lanes, { from, to: from + span, end: drawnEnd }),
    );
    sizing.observe(target);
    return () => sizing.disconnect();
  }, [entries, lanes, from, span, drawnEnd]);

  /** The lane and the tick under the pointer. Near a mark, the tick is the mark's. */
  const under = ({ offsetX, offsetY }: PointerEvent): { lane: Lane | undefined; tick: number } => {
    const lane = lanes[Math.floor(offsetY / LANE_HEIGHT)];
    const ticksAPixel = span / (canvas.current?.clientWidth ?? 1);
    const pointed = Math.min(from + span - 1, Math.max(from, from + offsetX * ticksAPixel));
    const mark = lane?.events.find(({ tick }) => Math.abs(tick - pointed) < MARK_REACH * ticksAPixel);
    return { lane, tick: mark?.tick ?? Math.round(pointed) };
  };
  const press = (event: PointerEvent): void => {
    const { lane, tick } = under(event);
    canvas.current?.setPointerCapture(event.pointerId);
    if (lane) session.focus.watch(lane.agent);
    workshop.seek(tick);
  };
  const move = (event: PointerEvent): void => {
    const { lane, tick } = under(event);
    if (canvas.current?.hasPointerCapture(event.pointerId)) workshop.seek(tick);
    const state = lane?.states.findLast((entry) => entry.tick <= tick);
    const events = lane?.events.filter((entry) => entry.tick === tick) ?? [];
    const labels = [state?.label ?? "", ...events.map(({ label }) => label)];
    if (canvas.current) canvas.current.title = `${stopwatch(tick)} ${labels.join(", ")}`;
  };
  const leftOf = (tick: number): { left: string } => ({ left: `${((tick - from) / span) * 100}%` });

  return (
    <section class="scrubber" aria-label="Timeline">
      <div class="transport">
        <Button icon="back" label="Step back" onClick={() => workshop.stepBack()} />
        <Button icon="step" label="Step forward" onClick={() => session.playback.step()} />
        <output aria-label="Tick" title={`Tick ${tick}`}>
          {stopwatch(tick)}
        </output>
        <input
          type="range"
          aria-label="Scrub"
          min={first}
          max={end}
          disabled={!isEndKnown}
          value={tick}
          onInput={({ currentTarget }) => workshop.seek(currentTarget.valueAsNumber)}
        />
        <Button kind="plain" label="Zoom" onClick={() => setZoom((zoom + 1) % SPANS.length)}>
          {zoom === 0 ? "All" : `${SPANS[zoom]} s`}
        </Button>
        {isProbe() ? <CatchUp workshop={workshop} /> : <RecordingButtons session={session} />}
      </div>
      <div class="lanes">
        <div>
          {lanes.map(({ agent }) => (
            <button
              key={agent}
              type="button"
              style={{ height: `${LANE_HEIGHT}px` }}
              aria-label={`Lane of agent ${agent}`}
              aria-pressed={frame?.watched?.agent === agent}
              onMouseDown={keepFocusAway}
              onClick={() => session.focus.watch(agent)}
            >
              {session.playback.match.value?.page.agentName(agent)}
            </button>
          ))}
        </div>
        <div>
          <canvas
            ref={canvas}
            style={{ height: `${lanes.length * LANE_HEIGHT}px` }}
            onPointerDown={press}
            onPointerMove={move}
          />
          {forkedAt !== undefined && <i class="fork" style={leftOf(forkedAt)} />}
          <i style={leftOf(tick)} />
        </div>
      </div>
      <small>
        {legend.map(([kind, colour]) => (
          <span key={kind}>
            <i style={{ background: colour }} /> {kind.replaceAll("_", " ")}
          </span>
        ))}
      </small>
    </section>
  );
}

function RecordingButtons({ session }: { session: Session }): JSX.Element {
  return (
    <>
      <Button icon="link" label="Share this moment" onClick={() => session.share()} />
      <Button icon="save" label="Save a recording" onClick={() => session.workshop.ask({ type: "record" })} />
      <Button
        icon="open"
        label="Open a recording"
        onClick={() => pickFiles((files) => session.opener.open(files))}
      />
    </>
  );
}
