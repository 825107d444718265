import type { Mover, Physics } from "../../generated/professor";

// The one rule that the page knows: a copy of `mover.rs`, which `generated/mover-vectors.json` pins it to.

type Point = [number, number];
const STEP = 1 / 30;
const SAFE_MARGIN = 0.4;
const NEAR_WALL = 8;
const PUSH_ROUNDS = 3;

/** A professor one tick later. */
export function step(before: Mover, physics: Physics, heading: Point, jump: boolean): Mover {
  if (before.fallen > 0) {
    return { ...before, fallen: before.fallen - 1, at: before.fallen === 1 ? before.safe : before.at };
  }
  const takesOff = jump && before.airborne === 0 && before.resting === 0;
  const mover = {
    ...before,
    ...run(before, physics, heading),
    airborne: Math.max(0, (takesOff ? physics.jump_ticks : before.airborne) - 1),
    resting: Math.max(0, (takesOff ? physics.jump_ticks + physics.rest_ticks : before.resting) - 1),
  };
  if (mover.airborne > 0) return mover;
  if (isOverGap(physics, mover.at)) return { ...mover, fallen: physics.fall_ticks, velocity: [0, 0] };
  const isSafe = physics.brinks.every(
    (edge) => Math.hypot(...awayFrom(edge, mover.at)) > physics.radius + SAFE_MARGIN,
  );
  return isSafe ? { ...mover, safe: mover.at } : mover;
}

function run(mover: Mover, physics: Physics, heading: Point): Pick<Mover, "at" | "velocity"> {
  const wanted = plus([0, 0], atMost(heading, 1), physics.speed);
  const change = atMost(plus(wanted, mover.velocity, -1), physics.acceleration * STEP);
  let velocity = plus(mover.velocity, change, 1);
  let at = plus(mover.at, velocity, STEP);
  const walls = physics.walls.filter((wall) => isNear(wall, at, NEAR_WALL * physics.radius));
  // In a corner, the push out of one wall can lead into another, so it goes round them all several times.
  for (let round = 0; round < PUSH_ROUNDS; round += 1) {
    for (const wall of walls) {
      const away = awayFrom(wall, at);
      const length = Math.hypot(...away);
      if (length >= physics.radius || length === 0) continue;
      at = plus(at, away, physics.radius / length - 1);
      velocity = plus(velocity, away, -Math.min(0, dot(velocity, away)) / length ** 2);
    }
  }
  const fits = walls.every((wall) => Math.hypot(...awayFrom(wall, at)) > 0.95 * physics.radius);
  return fits ? { at, velocity } : { at: mover.at, velocity: [0, 0] };
}

function isOverGap({ brinks }: Physics, [x, y]: Point): boolean {
  const crossed = brinks.filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1]),
  );
  return crossed.length % 2 === 1;
}

/** The boxes are compared first, which is far quicker. */
function isNear(wall: [Point, Point], point: Point, reach: number): boolean {
  const isBeside = (axis: 0 | 1): boolean =>
    Math.min(wall[0][axis], wall[1][axis]) - reach < point[axis] &&
    point[axis] < Math.max(wall[0][axis], wall[1][axis]) + reach;
  return isBeside(0) && isBeside(1) && Math.hypot(...awayFrom(wall, point)) < reach;
}

function awayFrom([from, to]: [Point, Point], point: Point): Point {
  const offset = plus(point, from, -1);
  const along = plus(to, from, -1);
  return plus(offset, along, -Math.min(1, Math.max(0, dot(offset, along) / dot(along, along))));
}

function plus(base: Point, more: Point, times: number): Point {
  return [base[0] + more[0] * times, base[1] + more[1] * times];
}

function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1];
}

function atMost(vector: Point, length: number): Point {
  return plus([0, 0], vector, Math.min(1, length / Math.hypot(...vector)));
}
