import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  type Vector3,
} from "three";

const HALF_WIDTH = 0.16;

/** A fading ribbon behind every bee, all in one draw call. */
export class Trails {
  readonly root: Mesh;
  /** For each bee, a left and a right vertex at each joint, newest first. */
  private readonly vertices: BufferAttribute;
  private started = 0;
  private lastJointAt = 0;
  private isJointDue = false;

  constructor(
    most: number,
    private readonly joints: number,
    private readonly ticksPerJoint: number,
  ) {
    const count = most * joints * 2;
    const colours = new Float32Array(count * 4);
    const triangles: number[] = [];
    const tint = new Color("#e4f1ff").toArray();
    for (let vertex = 0; vertex < count; vertex += 1) {
      const joint = Math.floor(vertex / 2) % joints;
      colours.set([...tint, 0.75 * (1 - joint / (joints - 1)) ** 1.3], vertex * 4);
      if (joint < joints - 1) triangles.push(vertex, vertex + 1 + (vertex % 2), vertex + 2 - (vertex % 2));
    }
    this.vertices = new BufferAttribute(new Float32Array(count * 3), 3);
    const geometry = new BufferGeometry().setIndex(triangles).setAttribute("position", this.vertices);
    geometry.setAttribute("color", new BufferAttribute(colours, 4));
    const look = {
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    };
    this.root = new Mesh(geometry, new MeshBasicMaterial(look));
    this.root.frustumCulled = false;
  }

  clear(tick: number): void {
    this.started = 0;
    this.lastJointAt = tick;
  }

  /** Starts a frame in which this many bees will `extend` their trails. */
  begin(bees: number, tick: number): void {
    this.isJointDue = tick - this.lastJointAt >= this.ticksPerJoint;
    if (this.isJointDue) this.lastJointAt = tick;
    this.root.geometry.setDrawRange(0, bees * (this.joints - 1) * 6);
    this.vertices.needsUpdate = true;
  }

  extend(bee: number, { x, y, z }: Vector3, yaw: number): void {
    const first = bee * this.joints * 2;
    if (this.isJointDue)
      this.vertices.array.copyWithin((first + 2) * 3, first * 3, (first + (this.joints - 1) * 2) * 3);
    const acrossX = Math.sin(yaw) * HALF_WIDTH;
    const acrossZ = Math.cos(yaw) * HALF_WIDTH;
    // A newborn's whole trail is where it is.
    const moved = bee < this.started ? 1 : this.joints;
    this.started = Math.max(this.started, bee + 1);
    for (let joint = 0; joint < moved; joint += 1) {
      this.vertices.setXYZ(first + joint * 2, x + acrossX, y, z + acrossZ);
      this.vertices.setXYZ(first + joint * 2 + 1, x - acrossX, y, z - acrossZ);
    }
  }
}
