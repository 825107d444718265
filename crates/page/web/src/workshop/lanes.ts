import type { TimelineEntry } from "../generated/sim";
import { isTouch } from "../input/touch";
import { gistOf, partsOf } from "../state-label";

export const LANE_HEIGHT = isTouch() ? 44 : 16;
/** Above a leaf, a strip of this height has the colour of its state. */
const STATE_STRIP = isTouch() ? 8 : 3;
/** A label that is cut shorter than this says nothing. */
const FEWEST_LETTERS = 6;
/** Far apart in hue and in lightness, and all light enough for dark text. */
const COLOURS = [
  "#b8c0d4",
  "#8fd0ff",
  "#ff9c94",
  "#8ee6a3",
  "#ffc53d",
  "#d0a8ff",
  "#5fd4c8",
  "#ffb380",
  "#f0f08a",
  "#ff9fd6",
];
const MARK_COLOURS = ["#ffffff", "#ff4b42", "#ffe14d", "#3d86f5", "#2ecc71"];

export interface Lane {
  agent: number;
  states: TimelineEntry[];
  events: TimelineEntry[];
}

export function lanesOf(entries: TimelineEntry[]): Lane[] {
  const lanes = new Map<number, Lane>();
  for (const entry of entries) {
    if (entry.agent === null) continue;
    const lane = lanes.get(entry.agent) ?? { agent: entry.agent, states: [], events: [] };
    if (entry.is_event) lane.events.push(entry);
    else lane.states.push(entry);
    lanes.set(entry.agent, lane);
  }
  return [...lanes.values()].sort((one, other) => one.agent - other.agent);
}

/** A colour for each kind of event, or else for each state and each leaf, in the order in which they first come. */
export function coloursOf(entries: TimelineEntry[], ofEvents: boolean): Map<string, string> {
  const palette = ofEvents ? MARK_COLOURS : COLOURS;
  const labels = new Set(
    entries.filter(({ is_event, label }) => is_event === ofEvents && label).map(({ label }) => label),
  );
  const parts = new Set([...labels].flatMap(partsOf));
  return new Map([...parts].map((part, index) => [part, palette[index % palette.length] ?? ""]));
}

/** All of a label if it fits, or else as much of its last part as does. */
function fitted(pen: CanvasRenderingContext2D, label: string, room: number): string {
  if (pen.measureText(label).width <= room) return label;
  const last = partsOf(label).at(-1) ?? "";
  const share = room / pen.measureText(last).width;
  const letters = Math.floor(last.length * share) - 2;
  if (share >= 1) return last;
  if (letters >= FEWEST_LETTERS) return `${last.slice(0, letters)}…`;
  const gist = gistOf(last);
  return pen.measureText(gist).width <= room ? gist : "";
}

/** Draws the ticks from `from` to `to`. The match has been played up to `end`. */
export function drawLanes(
  canvas: HTMLCanvasElement,
  entries: TimelineEntry[],
  lanes: Lane[],
  { from, to, end }: { from: number; to: number; end: number },
): void {
  const pen = canvas.getContext("2d");
  const width = canvas.clientWidth;
  if (!pen) return;
  canvas.width = width * devicePixelRatio;
  canvas.height = lanes.length * LANE_HEIGHT * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "10px sans-serif";
  pen.strokeStyle = "#1d2333";
  const stateColours = coloursOf(entries, false);
  const eventColours = coloursOf(entries, true);
  const across = (tick: number): number => ((tick - from) / (to - from)) * width;
  for (const [row, { states, events }] of lanes.entries()) {
    const top = row * LANE_HEIGHT;
    const middle = top + LANE_HEIGHT / 2;
    for (const [index, { tick, label }] of states.entries()) {
      const left = Math.max(0, across(tick));
      const right = Math.min(width, across(states[index + 1]?.tick ?? end));
      if (!label || right < left) continue;
      const [state = "", leaf] = partsOf(label);
      const span = Math.max(1, right - left);
      pen.fillStyle = stateColours.get(leaf ?? state) ?? "";
      pen.fillRect(left, top + 1, span, LANE_HEIGHT - 2);
      if (leaf !== undefined) {
        pen.fillStyle = stateColours.get(state) ?? "";
        pen.fillRect(left, top + 1, span, STATE_STRIP);
      }
      pen.fillStyle = "#1d2333";
      if (span > 20)
        pen.fillText(fitted(pen, label, span - 8), left + 5, middle + (leaf === undefined ? 3.5 : 4));
    }
    for (const { tick, label } of events.filter(({ tick }) => tick >= from && tick <= to)) {
      const diamond = new Path2D(`M${across(tick)} ${middle - 5}l4 5l-4 5l-4-5z`);
      pen.fillStyle = eventColours.get(label) ?? "";
      pen.fill(diamond);
      pen.stroke(diamond);
    }
  }
}
