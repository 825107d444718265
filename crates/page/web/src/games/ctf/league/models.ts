import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  Shape,
  ShapeGeometry,
  TorusGeometry,
  Vector2,
} from "three";
import type { Team } from "../../../generated/ctf";
import { model, type Point, part } from "../../../stage/shapes";
import { TEAM_COLOURS } from "../teams";

export const CAGE_RADIUS = 1.35;
export const CAGE_HEIGHT = 3.9;
const STAND_HEIGHT = 0.42;

const STONE = "#efe6d2";
const DARK_STONE = "#bfb49c";
const IRON = "#39415a";
const GILT = "#ffd45e";
const BARS = 10;

/** Two steps under a cushion. Red's are round and blue's are square, like their fighters. */
export function stand(team: Team): BufferGeometry {
  const step = (radius: number, top: number, colour: string): BufferGeometry => {
    const shape =
      team === "red"
        ? new CylinderGeometry(radius, radius * 1.05, top, 12)
        : new BoxGeometry(radius * 1.85, top, radius * 1.85);
    return part(shape, colour, { at: [0, top / 2, 0] });
  };
  return model(
    step(1.5, 0.16, DARK_STONE),
    step(1.25, 0.32, STONE),
    step(0.8, STAND_HEIGHT, TEAM_COLOURS[team]),
    part(new CylinderGeometry(0.2, 0.2, 0.06, 8), IRON, { at: [0, STAND_HEIGHT, 0] }),
  );
}

/** A gilt bird cage. Its bars are thin and its roof is open, so that the flag can be seen from above. */
export function cage(team: Team): BufferGeometry {
  const hoop = (height: number, thickness: number, colour: string): BufferGeometry =>
    part(new TorusGeometry(CAGE_RADIUS, thickness, 5, BARS).rotateX(Math.PI / 2), colour, {
      at: [0, height, 0],
    });
  const parts = [hoop(0.1, 0.13, IRON), hoop(CAGE_HEIGHT, 0.11, IRON)];
  for (let bar = 0; bar < BARS; bar += 1) {
    const upright = part(new BoxGeometry(0.1, CAGE_HEIGHT, 0.1), GILT, {
      at: [CAGE_RADIUS, CAGE_HEIGHT / 2, 0],
    });
    parts.push(upright.rotateY((2 * Math.PI * bar) / BARS));
  }
  for (const turn of [1, -1]) {
    const arch = new TorusGeometry(CAGE_RADIUS, 0.06, 4, 8, Math.PI);
    parts.push(
      part(arch, GILT, { at: [0, CAGE_HEIGHT, 0], turn: [0, (turn * Math.PI) / 4, 0], scale: [1, 0.6, 1] }),
    );
  }
  const knob = part(new IcosahedronGeometry(0.26), TEAM_COLOURS[team], { at: [0, CAGE_HEIGHT + 0.95, 0] });
  return model(...parts, knob);
}

/** A button in a striped frame, of radius 1. */
export function plate(team: Team): BufferGeometry {
  const STRIPES = 12;
  const parts = [
    part(new CylinderGeometry(0.95, 1, 0.2, 18), IRON, { at: [0, 0.1, 0] }),
    part(new CylinderGeometry(0.78, 0.78, 0.24, 18), "#aab4c8", { at: [0, 0.12, 0] }),
  ];
  for (let stripe = 0; stripe < STRIPES; stripe += 1) {
    const arc = (2 * Math.PI) / STRIPES;
    const wedge = new CylinderGeometry(1.3, 1.35, 0.12, 2, 1, false, stripe * arc, arc);
    parts.push(part(wedge, stripe % 2 ? "#fff6e8" : TEAM_COLOURS[team], { at: [0, 0.06, 0] }));
  }
  return model(...parts);
}

/** It lies on the ground, and points along x. */
export function chevron(): BufferGeometry {
  const outline: Point[] = [
    [0.4, 0],
    [-0.1, 0.45],
    [-0.45, 0.45],
    [0.02, 0],
    [-0.45, -0.45],
    [-0.1, -0.45],
  ];
  return new ShapeGeometry(new Shape(outline.map(([x, y]) => new Vector2(x, y)))).rotateX(-Math.PI / 2);
}
