import { ExtrudeGeometry, type Material, Mesh, Path, Shape, Vector2 } from "three";
import type { Point } from "./shapes";

/** Shapes made solid, from a height downwards. The materials are for the top and for the sides. */
export function slab(pieces: Point[][][], thickness: number, top: number, materials: Material[]): Mesh {
  const shapes = pieces.map((rings) => {
    const [outline, ...holes] = rings.map((ring) => ring.map(([x, y]) => new Vector2(x, y)));
    const shape = new Shape(outline);
    for (const hole of holes) shape.holes.push(new Path(hole));
    return shape;
  });
  const geometry = new ExtrudeGeometry(shapes, { depth: thickness, bevelEnabled: false });
  geometry.rotateX(Math.PI / 2);
  geometry.translate(0, top, 0);
  const mesh = new Mesh(geometry, materials);
  mesh.receiveShadow = true;
  return mesh;
}
