import type { TimelineEntry } from "../generated/sim";
import { isTouch } from "../input/touch";

export const LANE_HEIGHT = isTouch() ? 44 : 16;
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

/** A colour for each label, in the order in which they first come. */
export function coloursOf(entries: TimelineEntry[], ofEvents: boolean): Map<string, string> {
  const palette = ofEvents ? MARK_COLOURS : COLOURS;
  const labels = new Set(
    entries.filter(({ is_event, label }) => is_event === ofEvents && label).map(({ label }) => label),
  );
  return new Map([...labels].map((label, index) => [label, palette[index % palette.length] ?? ""]));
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
      pen.fillStyle = stateColours.get(label) ?? "";
      pen.fillRect(left, top + 1, Math.max(1, right - left), LANE_HEIGHT - 2);
      pen.fillStyle = "#1d2333";
      if (right - left > 20 && pen.measureText(label).width + 8 < right - left)
        pen.fillText(label, left + 5, middle + 3.5);
    }
    for (const { tick, label } of events.filter(({ tick }) => tick >= from && tick <= to)) {
      const diamond = new Path2D(`M${across(tick)} ${middle - 5}l4 5l-4 5l-4-5z`);
      pen.fillStyle = eventColours.get(label) ?? "";
      pen.fill(diamond);
      pen.stroke(diamond);
    }
  }
}
