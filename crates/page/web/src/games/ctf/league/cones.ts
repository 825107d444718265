import { BufferAttribute, BufferGeometry, Color, DoubleSide, Mesh, MeshBasicMaterial } from "three";
import type { Team } from "../../../generated/ctf";
import type { Point } from "../../../stage/shapes";
import type { Fan } from "./sight";

const MOST_CORNERS = 12_000;
const HEIGHT = 0.08;
/** A cone fades from the eye to the end of its range. */
const OPACITY = { near: 0.62, far: 0.2 };
const COLOURS: Record<Team, Color> = { red: new Color("#ff8fa3"), blue: new Color("#7ab0ff") };

/** The fighters' cones of sight, in their teams' colours. Each frame: `empty`, then `put` each. */
export class Cones {
  private readonly places = new BufferAttribute(new Float32Array(MOST_CORNERS * 3), 3);
  private readonly colours = new BufferAttribute(new Float32Array(MOST_CORNERS * 4), 4);
  readonly root = new Mesh(
    new BufferGeometry().setAttribute("position", this.places).setAttribute("color", this.colours),
    new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );
  private corners = 0;

  constructor(private readonly range: number) {
    this.root.frustumCulled = false;
    this.root.renderOrder = -2;
  }

  empty(): void {
    this.corners = 0;
    this.root.geometry.setDrawRange(0, 0);
  }

  put({ eye, rim }: Fan, team: Team): void {
    if (this.corners + 3 * rim.length > MOST_CORNERS) return;
    const { r, g, b } = COLOURS[team];
    const putCorner = ([x, z]: Point): void => {
      const share = Math.hypot(x - eye[0], z - eye[1]) / this.range;
      this.places.setXYZ(this.corners, x, HEIGHT, z);
      this.colours.setXYZW(this.corners, r, g, b, OPACITY.near + (OPACITY.far - OPACITY.near) * share);
      this.corners += 1;
    };
    for (const [ray, point] of rim.entries()) {
      for (const corner of [eye, point, rim[ray + 1] ?? point]) putCorner(corner);
    }
    this.places.needsUpdate = true;
    this.colours.needsUpdate = true;
    this.root.geometry.setDrawRange(0, this.corners);
  }
}
