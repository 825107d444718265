import {
  BoxGeometry,
  type BufferGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  OctahedronGeometry,
  PlaneGeometry,
  RingGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";
import { model, type Point, part } from "../../stage/shapes";

// Every model faces along x, stands on y = 0, and is about one unit long and wide.
// White parts take the entity's colour. They have few triangles, since there may be thousands.

const WHITE = "#ffffff";
const SHADED = "#b9b9b9";
const SKIN = "#ffd2a6";
const INK = "#1d2333";
const QUARTER = Math.PI / 2;
const SIDES = [-1, 1];

export function pawnBody(): BufferGeometry {
  const arm = (side: number): BufferGeometry =>
    part(new BoxGeometry(0.17, 0.46, 0.15), SHADED, {
      at: [0, 0.62, side * 0.42],
      turn: [side * -0.35, 0, 0],
    });
  return model(
    part(new CylinderGeometry(0.27, 0.42, 0.68, 7), WHITE, { at: [0, 0.54, 0] }),
    ...SIDES.map(arm),
  );
}

export function pawnHead(): BufferGeometry {
  const eye = (side: number): BufferGeometry =>
    part(new PlaneGeometry(0.09, 0.14), INK, { at: [0.35, 1.18, side * 0.13], turn: [0, QUARTER, 0] });
  return model(
    part(new SphereGeometry(0.36, 8, 5), SKIN, { at: [0, 1.17, 0] }),
    part(new OctahedronGeometry(0.08), "#f2a97c", { at: [0.37, 1.08, 0] }),
    ...SIDES.map(eye),
  );
}

/** A cap, a pointed hat and a top hat, so that sides differ in shape as well as in colour. */
export function hats(): BufferGeometry[] {
  const brim = (): BufferGeometry =>
    part(new CylinderGeometry(0.42, 0.42, 0.05, 8), SHADED, { at: [-0.06, 1.38, 0], turn: [0, 0, 0.15] });
  const cap = model(
    part(new SphereGeometry(0.38, 8, 2, 0, Math.PI * 2, 0, QUARTER), WHITE, {
      at: [-0.06, 1.3, 0],
      turn: [0, 0, 0.4],
    }),
    part(new BoxGeometry(0.24, 0.05, 0.42), SHADED, { at: [0.33, 1.5, 0], turn: [0, 0, 0.55] }),
  );
  const cone = part(new ConeGeometry(0.32, 0.6, 8, 1, true), WHITE, {
    at: [-0.1, 1.68, 0],
    turn: [0, 0, 0.15],
  });
  const crown = part(new BoxGeometry(0.46, 0.4, 0.46), WHITE, { at: [-0.09, 1.58, 0], turn: [0, 0, 0.15] });
  return [cap, model(brim(), cone), model(brim(), crown)];
}

export function shoe(): BufferGeometry {
  return part(new BoxGeometry(0.32, 0.22, 0.2), "#33405e", { at: [0.04, 0.11, 0] });
}

/** Centred on the origin, so that it can roll. */
export function ball(): BufferGeometry {
  return part(new IcosahedronGeometry(0.5, 1), WHITE);
}

export function block(): BufferGeometry {
  return model(
    part(new BoxGeometry(1, 0.85, 1), "#dcdcdc", { at: [0, 0.425, 0] }),
    part(new CylinderGeometry(0.6, Math.SQRT1_2, 0.15, 4), WHITE, {
      at: [0, 0.925, 0],
      turn: [0, QUARTER / 2, 0],
    }),
  );
}

export function arrow(): BufferGeometry {
  const outline: Point[] = [
    [0.5, 0],
    [-0.5, 0.45],
    [-0.25, 0],
    [-0.5, -0.45],
  ];
  return part(cutOut(outline, 0.28), WHITE, { at: [0, 0.5, 0], turn: [QUARTER, 0, 0] });
}

export function gem(): BufferGeometry {
  return part(new OctahedronGeometry(0.5), WHITE, { at: [0, 0.85, 0], scale: [1, 1.3, 1] });
}

export function flagPole(): BufferGeometry {
  return model(
    part(new CylinderGeometry(0.05, 0.06, 2.2, 5), "#f4ead2", { at: [0, 1.1, 0] }),
    part(new CylinderGeometry(0.25, 0.32, 0.14, 8), "#d9d0bd", { at: [0, 0.07, 0] }),
    part(new OctahedronGeometry(0.13), "#ffc53d", { at: [0, 2.28, 0] }),
  );
}

export function flagCloth(): BufferGeometry {
  const outline: Point[] = [
    [0, 0],
    [1.1, 0.42],
    [0, 0.84],
  ];
  return part(cutOut(outline, 0.08), WHITE, { at: [0, 1.3, -0.04] });
}

export function disc(): BufferGeometry {
  return new CircleGeometry(0.5, 32).rotateX(-QUARTER);
}

export function ring(): BufferGeometry {
  return new RingGeometry(0.41, 0.5, 40).rotateX(-QUARTER);
}

export function tile(): BufferGeometry {
  return new PlaneGeometry(1, 1).rotateX(-QUARTER);
}

export function shadow(): BufferGeometry {
  return new CircleGeometry(0.48, 10).rotateX(-QUARTER);
}

function cutOut(outline: Point[], thickness: number): BufferGeometry {
  const shape = new Shape(outline.map(([x, y]) => new Vector2(x, y)));
  return new ExtrudeGeometry(shape, { depth: thickness, bevelEnabled: false });
}
