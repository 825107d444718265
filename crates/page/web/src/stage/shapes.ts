import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  Euler,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Quaternion,
  Texture,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** A place on the ground. Its y is the scene's z. */
export type Point = [number, number];
export type Bounds = [Point, Point];
type Triple = [number, number, number];

export interface Pose {
  at?: Triple;
  turn?: Triple;
  scale?: Triple | number;
}

const scratch = {
  matrix: new Matrix4(),
  at: new Vector3(),
  turn: new Quaternion(),
  scale: new Vector3(),
  euler: new Euler(),
};

/** The matrix of a pose, good until the next call. It rolls, then pitches, then turns about the vertical. */
export function matrixOf({ at = [0, 0, 0], turn = [0, 0, 0], scale = 1 }: Pose): Matrix4 {
  if (typeof scale === "number") scratch.scale.setScalar(scale);
  else scratch.scale.set(...scale);
  scratch.turn.setFromEuler(scratch.euler.set(...turn, "YZX"));
  return scratch.matrix.compose(scratch.at.set(...at), scratch.turn, scratch.scale);
}

/** A shape in one colour, put in its place in a model. */
export function part(shape: BufferGeometry, colour: ColorRepresentation, pose: Pose = {}): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape;
  geometry.applyMatrix4(matrixOf(pose));
  geometry.deleteAttribute("uv");
  const rgb = new Color(colour).toArray();
  const colours = Float32Array.from(
    { length: geometry.getAttribute("position").count * 3 },
    (_, index) => rgb[index % 3] ?? 0,
  );
  return geometry.setAttribute("color", new BufferAttribute(colours, 3));
}

/** Parts joined into one shape, which costs one draw call. */
export function model(...parts: BufferGeometry[]): BufferGeometry {
  return mergeGeometries(parts);
}

export function paint(): MeshLambertMaterial {
  return new MeshLambertMaterial({ vertexColors: true, flatShading: true });
}

export function solid(geometry: BufferGeometry): Mesh {
  const mesh = new Mesh(geometry, paint());
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return mesh;
}

/** Many copies of one shape in one draw call. Each frame: `empty`, then `put` each. */
export class Instances extends InstancedMesh {
  private static readonly white = new Color(1, 1, 1);

  constructor(geometry: BufferGeometry, most: number, material: Material = paint()) {
    super(geometry, material, Math.max(most, 1));
    this.setColorAt(0, Instances.white);
    this.castShadow = material instanceof MeshLambertMaterial;
    this.frustumCulled = false;
    this.count = 0;
  }

  empty(): void {
    this.count = 0;
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  put(matrix: Matrix4, tint: Color = Instances.white): void {
    if (this.count === this.instanceMatrix.count) return;
    this.setMatrixAt(this.count, matrix);
    this.setColorAt(this.count, tint);
    this.count += 1;
  }
}

export function mixPoints(from: Point, to: Point, blend: number): Point {
  return [from[0] + (to[0] - from[0]) * blend, from[1] + (to[1] - from[1]) * blend];
}

/** The turn about the vertical that points a model's x axis this way. */
export function yawOf([x, y]: Point): number {
  return Math.atan2(-y, x);
}

/** Numbers from 0 to 1 that are the same on every visit, so that the scenery stays put. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The middle and the size of a level. */
export function measure([[left, top], [right, bottom]]: Bounds): {
  x: number;
  z: number;
  width: number;
  depth: number;
  span: number;
} {
  const width = right - left;
  const depth = bottom - top;
  return { x: left + width / 2, z: top + depth / 2, width, depth, span: Math.max(width, depth) };
}

/** Frees what an object holds on the graphics card, which the garbage collector cannot. */
export function release(object: Object3D): void {
  if (object instanceof InstancedMesh) object.dispose();
  if (!(object instanceof Mesh)) return;
  object.geometry.dispose();
  const materials: Material[] = Array.isArray(object.material) ? object.material : [object.material];
  for (const material of materials) {
    if ("map" in material && material.map instanceof Texture) material.map.dispose();
    material.dispose();
  }
}
