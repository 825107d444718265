import { Color, Group, IcosahedronGeometry, MeshBasicMaterial, RingGeometry, Vector3 } from "three";
import { Instances, matrixOf, mixPoints, type Point, yawOf } from "../../../stage/shapes";
import { chevron } from "./models";

const MOST = 400;
const BEAD_GAP = 0.9;
const CHEVRON_GAP = 1.3;
const RIPPLES = 3;
const WHITE = new Color("#ffffff");

/** Lines and rings that explain the play. Each frame: `empty`, and then draw each. */
export class Guides {
  private readonly beads = new Instances(new IcosahedronGeometry(0.24, 1), MOST, new MeshBasicMaterial());
  private readonly chevrons = new Instances(chevron(), MOST, new MeshBasicMaterial());
  private readonly rings = new Instances(
    new RingGeometry(0.92, 1, 40).rotateX(-Math.PI / 2),
    16,
    new MeshBasicMaterial(),
  );
  readonly root = new Group().add(this.beads, this.chevrons, this.rings);
  /** The game's seconds, so that nothing moves while it is paused. */
  private time = 0;

  empty(time: number): void {
    this.time = time;
    for (const instances of [this.beads, this.chevrons, this.rings]) instances.empty();
  }

  /** A string of beads through the air, which run from one head to another. */
  tether(from: Vector3, to: Vector3, colour: Color): void {
    const length = from.distanceTo(to);
    const place = new Vector3();
    const first = ((this.time * 3) % (2 * BEAD_GAP)) - BEAD_GAP;
    for (let bead = 0; first + bead * BEAD_GAP < length; bead += 1) {
      const share = (first + bead * BEAD_GAP) / length;
      if (share < 0) continue;
      place.lerpVectors(from, to, share);
      place.y += Math.sin(share * Math.PI) * Math.min(4, length * 0.15);
      this.beads.put(matrixOf({ at: place.toArray() }), bead % 2 ? colour : WHITE);
    }
  }

  /** Arrows along the ground. They are measured from the end, so that they stay put as a fighter walks. */
  trail(points: Point[], colour: Color): void {
    let along = CHEVRON_GAP * 1.5;
    let to = points.at(-1);
    for (const from of points.toReversed()) {
      if (!to) break;
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
      const yaw = yawOf([to[0] - from[0], to[1] - from[1]]);
      while (along < length && this.chevrons.count < MOST) {
        const [x, z] = mixPoints(to, from, along / length);
        this.chevrons.put(matrixOf({ at: [x, 0.14, z], turn: [0, yaw, 0] }), colour);
        along += CHEVRON_GAP;
      }
      along -= length;
      to = from;
    }
  }

  /** A ring that breathes about a place where somebody is needed. */
  beacon([x, z]: Point, colour: Color): void {
    this.rings.put(matrixOf({ at: [x, 0.15, z], scale: 2.2 + 0.25 * Math.sin(this.time * 5) }), colour);
  }

  /** Rings that spread from a place. */
  ripples([x, z]: Point, colour: Color): void {
    for (let ripple = 1; ripple <= RIPPLES; ripple += 1) {
      const spread = (this.time * 0.9 + ripple / RIPPLES) % 1;
      this.rings.put(matrixOf({ at: [x, 0.15, z], scale: 1.5 + 5 * spread }), colour);
    }
  }
}
