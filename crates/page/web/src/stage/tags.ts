import type { Point } from "./shapes";

/** The room that a tag needs, in pixels. */
const WIDTH = 78;
const HEIGHT = 25;
/** A tag with more neighbours than this is in a crowd. A whole match of three against three is none. */
const MOST_NEIGHBOURS = 5;
/** A stack may take this much of the screen's height, and this many tags. */
const TALLEST_STACK = 0.18;
const MOST_STACKED = 4;
/** A tag stays small this long after it has room again, so that it does not flicker. */
const SHRUNK_SECONDS = 0.7;

/** Among others, a tag stays where it is, or rises clear of them, or rises a little way and else shrinks. */
export type InCrowd = "stay" | "rise" | "shrink";

export interface Tag {
  readonly inCrowd: InCrowd;
  /** Where its agent is on the screen, if in sight. */
  pixel?: Point;
  /** How far above that it is. */
  lift: number;
  /** The seconds for which it is still to be small. */
  shrunkFor: number;
}

/** In a melee the tags stack up, nearest at the bottom. Where a stack would hide the fight, they shrink instead. */
export function arrange(tags: Tag[], screenHeight: number, seconds: number): void {
  const shown: { tag: Tag; at: Point }[] = [];
  for (const tag of tags) {
    if (tag.pixel && tag.inCrowd !== "stay") shown.push({ tag, at: tag.pixel });
  }
  shown.sort((one, other) => other.at[1] - one.at[1]);
  const mostLift = Math.min(TALLEST_STACK * screenHeight, MOST_STACKED * HEIGHT) - HEIGHT;
  const taken: Point[] = [];
  for (const { tag, at } of shown) {
    const [x, y] = at;
    const inColumn = taken.filter(([otherX]) => Math.abs(otherX - x) < WIDTH);
    const free = Math.min(y, ...inColumn.map(([, otherY]) => otherY - HEIGHT));
    const neighbours = shown.filter((other) => other.tag !== tag && areNear(other.at, at)).length;
    const hasNoRoom = neighbours > MOST_NEIGHBOURS || y - free > mostLift;
    tag.shrunkFor = tag.inCrowd === "shrink" && hasNoRoom ? SHRUNK_SECONDS : tag.shrunkFor - seconds;
    if (tag.shrunkFor > 0) {
      tag.lift = 0;
    } else {
      taken.push([x, free]);
      tag.lift += (y - free - tag.lift) * (1 - Math.exp(-12 * seconds));
    }
  }
}

function areNear(one: Point, other: Point): boolean {
  return Math.hypot(one[0] - other[0], one[1] - other[1]) < WIDTH;
}
