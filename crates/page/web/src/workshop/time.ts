import { TICKS_PER_SECOND } from "../net/timeline";

/** A tick as `m:ss.hh`. */
export function stopwatch(tick: number): string {
  const seconds = tick / TICKS_PER_SECOND;
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}
