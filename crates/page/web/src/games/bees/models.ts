import {
  type BufferGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  OctahedronGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { model, part } from "../../stage/shapes";

/** The size on the stage of one unit of the game. It makes the meadow about as large as other games' levels. */
export const UNIT = 1 / 6;
export const BEE_BLUE = "#3d86f5";
export const PETAL_YELLOW = "#ffd93b";
export const POLLEN_ORANGE = "#ff9d1f";
export const HIVE_HEIGHT = 3.1;
export const FLOWER_HEIGHT = 1;

const INK = "#1d2333";
const QUARTER = Math.PI / 2;
const SIDES = [-1, 1];

/** Faces along x, centred on the origin. It has few triangles, since there may be thousands. */
export function beeBody(): BufferGeometry {
  const band = (x: number, length: number, [front, back]: [number, number], colour: string): BufferGeometry =>
    part(new CylinderGeometry(back, front, length, 6, 1, true), colour, {
      at: [x, 0, 0],
      turn: [0, 0, QUARTER],
    });
  return model(
    band(0.17, 0.26, [0.26, 0.42], BEE_BLUE),
    band(-0.04, 0.16, [0.42, 0.43], INK),
    band(-0.23, 0.22, [0.43, 0.38], BEE_BLUE),
    band(-0.41, 0.14, [0.38, 0.3], INK),
    part(new ConeGeometry(0.3, 0.34, 6, 1, true), BEE_BLUE, { at: [-0.65, 0, 0], turn: [0, 0, QUARTER] }),
    part(new IcosahedronGeometry(0.34), "#6aa8ff", { at: [0.48, 0.04, 0] }),
    ...SIDES.map((side) => part(new OctahedronGeometry(0.13), INK, { at: [0.66, 0.2, side * 0.17] })),
  );
}

/** Hinged at the origin, and reaching along z. */
export function wing(): BufferGeometry {
  return part(new CircleGeometry(0.4, 6), "#ffffff", {
    at: [-0.1, 0, 0.42],
    turn: [-QUARTER, 0, 0],
    scale: [0.62, 1.1, 1],
  });
}

export function pollenLoad(): BufferGeometry {
  return model(
    ...SIDES.map((side) => part(new OctahedronGeometry(0.3), POLLEN_ORANGE, { at: [0, -0.1, side * 0.5] })),
  );
}

export function flower(): BufferGeometry {
  const petal = (index: number): BufferGeometry =>
    part(new OctahedronGeometry(0.5), PETAL_YELLOW, {
      at: [0.62, FLOWER_HEIGHT + 0.05, 0],
      turn: [0, 0, 0.2],
      scale: [1.05, 0.22, 0.72],
    }).rotateY((index / 7) * Math.PI * 2);
  return model(
    part(new CylinderGeometry(0.07, 0.09, FLOWER_HEIGHT, 4), "#3f8f43", { at: [0, FLOWER_HEIGHT / 2, 0] }),
    ...SIDES.map((side) =>
      part(new OctahedronGeometry(0.4), "#4aa34c", {
        at: [side * 0.38, 0.25, 0],
        turn: [0, 0, side * 0.5],
        scale: [1, 0.15, 0.5],
      }),
    ),
    ...Array.from({ length: 7 }, (_, index) => petal(index)),
    part(new IcosahedronGeometry(0.36), "#e8801a", { at: [0, FLOWER_HEIGHT + 0.1, 0], scale: [1, 0.6, 1] }),
  );
}

/** A skep of coiled rings on a wooden stand, with its door towards z. */
export function hive(): BufferGeometry {
  const coil = (radius: number, index: number): BufferGeometry =>
    part(new TorusGeometry(radius, 0.36, 6, 14), index % 2 ? "#a86cf0" : "#8c4fd6", {
      at: [0, 0.65 + index * 0.48, 0],
      turn: [QUARTER, 0, 0],
    });
  return model(
    part(new CylinderGeometry(2, 2.1, 0.35, 10), "#a9793f", { at: [0, 0.18, 0] }),
    ...[1.35, 1.35, 1.2, 0.92].map(coil),
    part(new SphereGeometry(0.85, 10, 5), "#8c4fd6", { at: [0, HIVE_HEIGHT - 0.6, 0], scale: [1, 0.7, 1] }),
    part(new CylinderGeometry(0.62, 0.62, 0.3, 10), PETAL_YELLOW, {
      at: [0, 0.9, 1.6],
      turn: [QUARTER, 0, 0],
    }),
    part(new CylinderGeometry(0.46, 0.46, 0.34, 10), "#2b1745", {
      at: [0, 0.9, 1.61],
      turn: [QUARTER, 0, 0],
    }),
  );
}

export function grassTuft(): BufferGeometry {
  const blade = (lean: number): BufferGeometry =>
    part(new ConeGeometry(0.09, 0.6, 3, 1, true), "#6db24c", {
      at: [lean * -0.3, 0.26, 0],
      turn: [0, 0, lean],
    });
  return model(blade(-0.5), blade(0), blade(0.5));
}
