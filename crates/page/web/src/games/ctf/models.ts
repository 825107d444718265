import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";
import type { Team } from "../../generated/ctf";
import { model, type Point, part } from "../../stage/shapes";
import { KIT_COLOUR, POWER_COLOUR, TEAM_COLOURS } from "./teams";

// Every model faces along x, and stands on y = 0.

const SKIN = "#ffd2a6";
const STEEL = "#dfe6ee";
const LEATHER = "#5b3d26";
const QUARTER = Math.PI / 2;
const SIDES = [-1, 1];

function face(x: number): BufferGeometry[] {
  return [
    ...SIDES.map((side) => part(new BoxGeometry(0.06, 0.16, 0.1), "#1d2333", { at: [x, 1.36, side * 0.16] })),
    part(new BoxGeometry(0.14, 0.1, 0.11), "#f2a97c", { at: [x + 0.04, 1.25, 0] }),
  ];
}

/** Round, horned and bearded. */
function raider(colour: string): BufferGeometry {
  return model(
    part(new IcosahedronGeometry(0.56, 1), colour, { at: [0, 0.66, 0], scale: [0.95, 0.9, 1] }),
    part(new CylinderGeometry(0.55, 0.53, 0.13, 10), LEATHER, { at: [0, 0.52, 0] }),
    part(new IcosahedronGeometry(0.43, 1), SKIN, { at: [0, 1.33, 0] }),
    ...face(0.39),
    part(new ConeGeometry(0.27, 0.48, 5), "#e08a2c", { at: [0.34, 0.98, 0], turn: [0, 0, Math.PI + 0.4] }),
    part(new SphereGeometry(0.47, 10, 4, 0, Math.PI * 2, 0, QUARTER), colour, {
      at: [-0.03, 1.47, 0],
      turn: [0, 0, 0.15],
    }),
    ...SIDES.map((side) =>
      part(new ConeGeometry(0.14, 0.6, 5), "#fff6e0", {
        at: [0, 1.85, side * 0.48],
        turn: [side * 0.6, 0, 0],
      }),
    ),
    part(new CylinderGeometry(0.4, 0.4, 0.1, 10), "#a52a26", {
      at: [0.2, 0.72, -0.58],
      turn: [QUARTER, -0.5, 0],
    }),
    part(new IcosahedronGeometry(0.13), STEEL, { at: [0.24, 0.72, -0.65] }),
  );
}

/** Square, with a plume. */
function knight(colour: string): BufferGeometry {
  return model(
    part(new BoxGeometry(0.72, 0.78, 0.86), colour, { at: [0, 0.64, 0] }),
    part(new BoxGeometry(0.76, 0.13, 0.9), LEATHER, { at: [0, 0.48, 0] }),
    ...SIDES.map((side) => part(new BoxGeometry(0.46, 0.2, 0.3), STEEL, { at: [0, 1, side * 0.5] })),
    part(new BoxGeometry(0.68, 0.56, 0.62), SKIN, { at: [0.04, 1.32, 0] }),
    ...face(0.38),
    part(new BoxGeometry(0.8, 0.26, 0.76), colour, { at: [0, 1.65, 0] }),
    part(new BoxGeometry(0.44, 0.5, 0.76), colour, { at: [-0.18, 1.3, 0] }),
    part(new IcosahedronGeometry(0.3), "#ffffff", { at: [-0.1, 1.95, 0], scale: [1.6, 1, 0.5] }),
    part(new BoxGeometry(0.56, 0.74, 0.1), "#2458b0", { at: [0.2, 0.68, -0.62], turn: [0, -0.5, 0] }),
  );
}

export function fighterBody(team: Team): BufferGeometry {
  const colour = TEAM_COLOURS[team];
  return team === "red" ? raider(colour) : knight(colour);
}

export function boot(): BufferGeometry {
  return part(new BoxGeometry(0.4, 0.26, 0.26), LEATHER, { at: [0.05, 0.13, 0] });
}

/** With the hand at the origin, and the blade upright. */
export function sword(): BufferGeometry {
  return model(
    part(new IcosahedronGeometry(0.17), SKIN),
    part(new BoxGeometry(0.42, 0.09, 0.14), "#c9962e", { at: [0, 0.18, 0] }),
    part(new BoxGeometry(0.17, 0.85, 0.09), STEEL, { at: [0, 0.62, 0] }),
    part(new ConeGeometry(0.1, 0.22, 4), STEEL, { at: [0, 1.15, 0] }),
  );
}

function cutOut(outline: Point[], thickness: number): BufferGeometry {
  const shape = new Shape(outline.map(([x, y]) => new Vector2(x, y)));
  const geometry = new ExtrudeGeometry(shape, { depth: thickness, bevelEnabled: false });
  return geometry.translate(0, 0, -thickness / 2);
}

/** Red flies a pennant, and blue a swallowtail. */
export function flag(team: Team): BufferGeometry {
  const tip: Point[] =
    team === "red"
      ? [[2.4, 0.85]]
      : [
          [2.1, 0],
          [1.5, 0.85],
          [2.1, 1.7],
        ];
  return model(
    part(new CylinderGeometry(0.1, 0.12, 4.2, 6), "#f4ead2", { at: [0, 2.1, 0] }),
    part(new IcosahedronGeometry(0.24), POWER_COLOUR, { at: [0, 4.3, 0] }),
    part(cutOut([[0, 0], ...tip, [0, 1.7]], 0.2), TEAM_COLOURS[team], { at: [0, 2.4, 0] }),
    part(new CylinderGeometry(0.3, 0.3, 0.26, 8), "#ffffff", { at: [0.7, 3.25, 0], turn: [QUARTER, 0, 0] }),
  );
}

export function kit(): BufferGeometry {
  return model(
    part(new BoxGeometry(1.1, 0.8, 1.1), "#ffffff"),
    part(new BoxGeometry(0.8, 0.84, 0.28), KIT_COLOUR),
    part(new BoxGeometry(0.28, 0.84, 0.8), KIT_COLOUR),
    part(new BoxGeometry(1.14, 0.2, 1.14), KIT_COLOUR),
  );
}

export function powerUp(): BufferGeometry {
  const bolt: Point[] = [
    [0.35, 1],
    [-0.6, -0.15],
    [-0.05, -0.15],
    [-0.35, -1],
    [0.6, 0.2],
    [0.05, 0.2],
  ];
  return part(cutOut(bolt, 0.36), POWER_COLOUR, { at: [0, 0.4, 0] });
}
