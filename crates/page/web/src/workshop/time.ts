import { TICKS_PER_SECOND } from "../net/timeline";
import { isProbe } from "../probe/probe";

/** A tick as `m:ss.hh`. The frames of a probe are of no fixed length, so they go by their numbers. */
export function stopwatch(tick: number): string {
  if (isProbe()) return `frame ${tick}`;
  const seconds = tick / TICKS_PER_SECOND;
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}
