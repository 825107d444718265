import {
  CircleGeometry,
  Color,
  ConeGeometry,
  Group,
  MeshBasicMaterial,
  OctahedronGeometry,
  PlaneGeometry,
  RingGeometry,
} from "three";
import type { Candidate, Mark } from "../generated/brain";
import { Instances, matrixOf, model, part } from "./shapes";

/** Past this many of a kind, the ground could not be read. */
const MOST_PLACES = 1024;
/** From the worst to the best. It also goes from dark to light, and has no green, which grass would hide. */
const MERIT_COLOURS = ["#46239a", "#b5368c", "#f5783c", "#ffe94d"].map((colour) => new Color(colour));
const INK = "#1d2333";
const FLAT: [number, number, number] = [-Math.PI / 2, 0, 0];

/** The colour of a candidate whose merit is from 0 to 1. */
export function colourOfMerit(merit: number): Color {
  const along = merit * (MERIT_COLOURS.length - 1);
  const step = Math.max(0, Math.min(Math.floor(along), MERIT_COLOURS.length - 2));
  const [from = new Color(), to = from] = MERIT_COLOURS.slice(step);
  return from.clone().lerp(to, along - step);
}

/** A candidate may lie in a wall or under an agent, so these are drawn over everything, in the order given. */
function markers(order: number, ...parts: Parameters<typeof model>): Instances {
  const material = new MeshBasicMaterial({ vertexColors: true, depthTest: false, transparent: true });
  const instances = new Instances(model(...parts), MOST_PLACES, material);
  instances.renderOrder = order;
  return instances;
}

function cross(length: number, width: number, colour: string): Parameters<typeof model> {
  return [1, -1].map((way) =>
    part(new PlaneGeometry(length, width).rotateZ((way * Math.PI) / 4), colour, { turn: FLAT }),
  );
}

/** Draws the candidates of a brain's choices among places, and the places that it marks. */
export class PlaceMarkers {
  readonly root = new Group();
  private readonly ruledOut = markers(1, ...cross(1.5, 0.46, "#ffffff"), ...cross(1.3, 0.26, INK));
  private readonly scored = markers(
    2,
    part(new CircleGeometry(0.62, 20), INK, { turn: FLAT }),
    part(new CircleGeometry(0.52, 20), "#ffffff", { turn: FLAT }),
  );
  private readonly chosen = markers(
    3,
    part(new RingGeometry(1.02, 1.46, 28), INK, { turn: FLAT }),
    part(new RingGeometry(1.1, 1.38, 28), "#ffffff", { turn: FLAT }),
  );
  private readonly marks = markers(
    4,
    part(new ConeGeometry(0.16, 1.2, 6), INK, { at: [0, 0.6, 0], turn: [Math.PI, 0, 0] }),
    part(new OctahedronGeometry(0.52), INK, { at: [0, 1.3, 0] }),
    part(new OctahedronGeometry(0.38), "#5ff0ff", { at: [0, 1.3, 0] }),
  );

  constructor() {
    this.root.add(this.ruledOut, this.scored, this.chosen, this.marks);
  }

  /** `unit` is the size on the stage of one unit of the game. */
  show(candidates: Candidate[], marks: Mark[], unit: number): void {
    for (const instances of [this.ruledOut, this.scored, this.chosen, this.marks]) instances.empty();
    for (const { at, merit, is_chosen: isChosen } of candidates) {
      const place: [number, number, number] = [at[0] * unit, 0.15, at[1] * unit];
      if (merit === null) this.ruledOut.put(matrixOf({ at: place }));
      else this.scored.put(matrixOf({ at: place, scale: 0.95 + 0.5 * merit }), colourOfMerit(merit));
      if (isChosen) this.chosen.put(matrixOf({ at: place }));
    }
    for (const { at } of marks) this.marks.put(matrixOf({ at: [at[0] * unit, 0.15, at[1] * unit] }));
  }
}
