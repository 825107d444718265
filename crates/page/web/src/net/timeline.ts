import type { Frame } from "../generated/sim";

export const TICKS_PER_SECOND = 30;
/** The page runs this many snapshots behind the server, so that a late one causes no stutter. */
const SNAPSHOTS_BEHIND = 2.5;
/** A hidden tab draws nothing, and must not hoard what it is sent. */
const MOST_FRAMES = 90;
const MOST_EVENTS = 2000;

export interface Timed {
  tick: number;
  kind: string;
}

/** A time between two frames. */
export interface Moment<View> {
  before: Frame<View>;
  after: Frame<View>;
  /** From 0 at `before` to 1 at `after`. */
  blend: number;
  tick: number;
}

/** Plays the server's frames and events back at an even pace. */
export class Timeline {
  private frames: Frame<unknown>[] = [];
  private events: Timed[] = [];
  private tick = 0;
  /** How far behind its target it has lately been. The target moves in steps, which must not show. */
  private lag = 0;

  add(frame: Frame<unknown>, events: Timed[]): void {
    const earlierFrames = this.frames.filter((earlier) => earlier.tick < frame.tick);
    this.frames = [...earlierFrames, frame].slice(-MOST_FRAMES);
    this.events = [...this.events, ...events].slice(-MOST_EVENTS);
  }

  /** Moves on by this much real time. `speed` is 0 while the match is paused. */
  advance(seconds: number, speed: number): Moment<unknown> | undefined {
    const oldest = this.frames[0];
    const newest = this.frames.at(-1);
    if (!oldest || !newest) return undefined;
    const isRunning = speed > 0 && !newest.over;
    const target = isRunning ? newest.tick - SNAPSHOTS_BEHIND * Math.max(speed, 0.6) : newest.tick;
    const paced = this.tick + seconds * TICKS_PER_SECOND * (isRunning ? speed : Math.max(speed, 1));
    this.lag += (target - paced - this.lag) * Math.min(1, seconds * 4);
    const corrected = paced + this.lag * Math.min(1, seconds * 1.2);
    this.tick = Math.min(Math.max(corrected, this.tick, oldest.tick), newest.tick);

    while ((this.frames[1]?.tick ?? Infinity) <= this.tick) this.frames.shift();
    const before = this.frames[0] ?? newest;
    const after = this.frames[1] ?? before;
    const blend = after === before ? 0 : (this.tick - before.tick) / (after.tick - before.tick);
    return { before, after, blend, tick: this.tick };
  }

  /** The events whose time has come. */
  takeDue(): Timed[] {
    const firstLater = this.events.findIndex((event) => event.tick > this.tick);
    return this.events.splice(0, firstLater < 0 ? this.events.length : firstLater);
  }
}
