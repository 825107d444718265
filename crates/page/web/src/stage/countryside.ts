import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshLambertMaterial,
  Path,
  Shape,
  ShapeGeometry,
  Vector2,
} from "three";
import { type Bounds, Instances, matrixOf, measure, model, part, seededRandom } from "./shapes";

interface Planting {
  shape: BufferGeometry;
  count: number;
  /** How far past the edge of the level, in spans of it. */
  band: [number, number];
  size: [number, number];
}

/** Grass, trees and hills around a level, so that it never floats in a void. */
export function countryside(bounds: Bounds): Group {
  const trunk = (): BufferGeometry =>
    part(new CylinderGeometry(0.22, 0.3, 1.4, 5), "#7a5636", { at: [0, 0.7, 0] });
  const pine = model(
    trunk(),
    part(new ConeGeometry(1.4, 2.3, 6), "#2f7d4f", { at: [0, 2, 0] }),
    part(new ConeGeometry(1, 1.9, 6), "#3b925b", { at: [0, 3.2, 0] }),
  );
  const oak = model(
    trunk(),
    part(new IcosahedronGeometry(1.45), "#62ad4a", { at: [0, 2.3, 0] }),
    part(new IcosahedronGeometry(0.95), "#7cc055", { at: [0.8, 2.9, 0.4] }),
  );
  const rock = part(new DodecahedronGeometry(0.7), "#a5a79f", { scale: [1.2, 0.7, 1] });
  const bush = part(new IcosahedronGeometry(0.7), "#4e9c4a", { at: [0, 0.3, 0], scale: [1.2, 0.8, 1.1] });
  const hill = part(new IcosahedronGeometry(1, 1), "#6aa562", { scale: [1.5, 0.55, 1.2] });
  const plantings: Planting[] = [
    { shape: pine, count: 130, band: [0.1, 1.1], size: [0.9, 1.6] },
    { shape: oak, count: 80, band: [0.1, 0.9], size: [0.8, 1.4] },
    { shape: rock, count: 36, band: [0.04, 0.4], size: [0.5, 1.4] },
    { shape: bush, count: 70, band: [0.04, 0.3], size: [0.7, 1.4] },
    { shape: hill, count: 34, band: [2.6, 4.6], size: [13, 30] },
  ];
  return new Group().add(
    meadow(bounds),
    ...plantings.map((planting, index) => plant(planting, bounds, index + 1)),
  );
}

function meadow(bounds: Bounds): Mesh {
  const { x, z, width, depth, span } = measure(bounds);
  const box = (across: number, along: number): Vector2[] => [
    new Vector2(-across / 2, -along / 2),
    new Vector2(across / 2, -along / 2),
    new Vector2(across / 2, along / 2),
    new Vector2(-across / 2, along / 2),
  ];
  const land = new Shape(box(span * 18, span * 18));
  land.holes.push(new Path(box(width, depth)));
  const mesh = new Mesh(
    new ShapeGeometry(land).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: "#6fae55" }),
  );
  mesh.position.set(x, 0, z);
  mesh.receiveShadow = true;
  return mesh;
}

function plant({ shape, count, band, size }: Planting, bounds: Bounds, seed: number): Instances {
  const [nearest, furthest] = band;
  const [smallest, largest] = size;
  const { x, z, width, depth, span } = measure(bounds);
  const instances = new Instances(shape, count);
  const random = seededRandom(seed * 7919);
  for (let planted = 0; planted < count; planted += 1) {
    const angle = random() * Math.PI * 2;
    const out = span * (nearest + (furthest - nearest) * random() ** 1.7);
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const reach = Math.min((width / 2 + out) / Math.abs(cos), (depth / 2 + out) / Math.abs(sin));
    const scale = (smallest + (largest - smallest) * random()) * Math.min(span / 50, 3);
    const pose = matrixOf({ at: [x + cos * reach, 0, z + sin * reach], turn: [0, random() * 6, 0], scale });
    instances.put(pose, new Color().setScalar(0.82 + random() * 0.3));
  }
  return instances;
}
