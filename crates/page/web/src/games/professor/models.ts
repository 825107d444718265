import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { model, part } from "../../stage/shapes";
import type { WallStyle } from "../../stage/terrain";

// Every model faces along x, and stands on y = 0. White parts take the colour of a group or a player.

const SKIN = "#ffd2a6";
const INK = "#1d2333";
const SIDES = [-1, 1];
const GROUP_COLOURS = ["#ff6b57", "#ffc53d", "#3dc7f5", "#7ee06a", "#f58ad6", "#ffffff"];

/** Groups count from 1. */
export function groupColour(group: number): string {
  return GROUP_COLOURS[(group - 1) % GROUP_COLOURS.length] ?? "#ffffff";
}

export function gown(): BufferGeometry {
  return model(
    part(new CylinderGeometry(0.32, 0.58, 1.05, 8), "#ffffff", { at: [0, 0.72, 0] }),
    ...SIDES.map((side) =>
      part(new CylinderGeometry(0.11, 0.2, 0.66, 5), "#ffffff", {
        at: [0, 0.9, side * 0.5],
        turn: [side * -0.45, 0, 0],
      }),
    ),
  );
}

/** White hair, spectacles, a bow tie and a mortarboard. */
export function professorHead(): BufferGeometry {
  return model(
    part(new IcosahedronGeometry(0.42, 1), SKIN, { at: [0, 1.56, 0] }),
    ...SIDES.map((side) => part(new IcosahedronGeometry(0.27), "#ffffff", { at: [-0.1, 1.58, side * 0.42] })),
    ...SIDES.map((side) =>
      part(new TorusGeometry(0.12, 0.035, 4, 8), INK, {
        at: [0.4, 1.6, side * 0.16],
        turn: [0, Math.PI / 2, 0],
      }),
    ),
    part(new BoxGeometry(0.12, 0.1, 0.4), "#ffffff", { at: [0.4, 1.4, 0] }),
    part(new BoxGeometry(0.1, 0.14, 0.36), "#ffc53d", { at: [0.35, 1.15, 0] }),
    part(new BoxGeometry(0.78, 0.07, 0.78), INK, { at: [-0.06, 2, 0], turn: [0, Math.PI / 4, 0.1] }),
    part(new BoxGeometry(0.07, 0.34, 0.07), "#ffc53d", { at: [-0.06, 1.88, 0.54] }),
  );
}

export function hoodie(): BufferGeometry {
  return model(
    part(new CylinderGeometry(0.3, 0.36, 0.66, 7), "#ffffff", { at: [0, 0.62, 0] }),
    part(new SphereGeometry(0.38, 7, 3, 0, Math.PI * 2, 0, Math.PI / 2), "#ffffff", { at: [-0.02, 1.3, 0] }),
    part(new BoxGeometry(0.34, 0.05, 0.44), "#ffffff", { at: [0.42, 1.35, 0] }),
    part(new BoxGeometry(0.16, 0.5, 0.16), "#ffffff", { at: [0, 0.66, -0.42] }),
  );
}

/** A face in front, and a backpack behind. */
export function studentKit(): BufferGeometry {
  return model(
    part(new IcosahedronGeometry(0.36, 1), SKIN, { at: [0, 1.2, 0] }),
    ...SIDES.map((side) => part(new BoxGeometry(0.06, 0.12, 0.08), INK, { at: [0.33, 1.2, side * 0.13] })),
    part(new BoxGeometry(0.38, 0.6, 0.54), "#6b4a2c", { at: [-0.45, 0.72, 0] }),
    part(new BoxGeometry(0.12, 0.26, 0.38), "#c9a36a", { at: [-0.68, 0.62, 0] }),
  );
}

/** Hangs from a shoulder at the origin. */
export function arm(): BufferGeometry {
  return model(
    part(new BoxGeometry(0.16, 0.55, 0.16), "#ffffff", { at: [0, -0.26, 0] }),
    part(new IcosahedronGeometry(0.14), "#ffffff", { at: [0, -0.62, 0] }),
  );
}

export function shoe(): BufferGeometry {
  return part(new BoxGeometry(0.32, 0.3, 0.2), "#33405e", { at: [0.03, 0.15, 0] });
}

/** Brick halls with slate roofs, and green doors between white posts. */
export const HALLS: WallStyle = {
  height: 2.4,
  doors: { boards: "#1f8a7a", joints: "#12564c", posts: "#f4ead2" },
  paintTop(pen) {
    pen.fillStyle = "#56627f";
    pen.fillRect(0, 0, 128, 128);
    pen.fillStyle = "#6a789a";
    for (let slate = 0; slate < 20; slate += 1) {
      const row = Math.floor(slate / 5);
      pen.fillRect((slate % 5) * 32 - (row % 2) * 16 + 1, row * 32 + 2, 30, 28);
    }
  },
  paintSide(pen) {
    // An extruded side's picture starts part of the way down, so the window is painted to wrap round.
    pen.fillStyle = "#c4664a";
    pen.fillRect(0, 0, 128, 128);
    for (const top of [-28, 100]) {
      pen.fillStyle = "#f4ead2";
      pen.fillRect(34, top, 60, 76);
      pen.fillStyle = "#9fd0e8";
      for (const left of [39, 66]) for (const down of [5, 40]) pen.fillRect(left, top + down, 23, 31);
    }
  },
};
