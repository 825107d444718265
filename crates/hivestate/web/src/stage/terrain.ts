import {
  BoxGeometry,
  type BufferGeometry,
  CanvasTexture,
  ExtrudeGeometry,
  Group,
  type Material,
  Mesh,
  MeshLambertMaterial,
  Path,
  PlaneGeometry,
  RepeatWrapping,
  Shape,
  SRGBColorSpace,
  Vector2,
} from "three";
import type { Terrain } from "../generated/sim";
import { countryside } from "./countryside";
import { type Bounds, measure, model, type Point, part, seededRandom, solid } from "./shapes";

/** Low enough that an agent behind a wall can still be seen. */
const WALL_HEIGHT = 1.5;
const BANK_HEIGHT = 1.2;

/** A level: lawn, stone walls, water in its gaps, and a fence around it. */
export function drawTerrain({ bounds, ground, walls }: Terrain): Group {
  const lawn = slab(ground, BANK_HEIGHT, 0, [
    textured(8, paintLawn),
    new MeshLambertMaterial({ color: "#9a7448" }),
  ]);
  const stone = slab(walls, WALL_HEIGHT, WALL_HEIGHT, [
    textured(3, paintPaving),
    textured(WALL_HEIGHT, paintBricks),
  ]);
  stone.castShadow = true;
  return new Group().add(lawn, stone, water(bounds), fence(bounds), countryside(bounds));
}

/** Shapes made solid, from a height downwards. The materials are for the top and for the sides. */
function slab(pieces: Point[][][], thickness: number, top: number, materials: Material[]): Mesh {
  const shapes = pieces.map((rings) => {
    const [outline, ...holes] = rings.map((ring) => ring.map(([x, y]) => new Vector2(x, y)));
    return Object.assign(new Shape(outline), { holes: holes.map((hole) => new Path(hole)) });
  });
  const geometry = new ExtrudeGeometry(shapes, { depth: thickness, bevelEnabled: false }).rotateX(
    Math.PI / 2,
  );
  const mesh = new Mesh(geometry.translate(0, top, 0), materials);
  mesh.receiveShadow = true;
  return mesh;
}

function water(bounds: Bounds): Mesh {
  const { x, z, width, depth } = measure(bounds);
  // It runs on under the meadow, so that nothing shows through where a river leaves the level.
  const sheet = new PlaneGeometry(width + 20, depth + 20).rotateX(-Math.PI / 2).translate(x, -0.6, z);
  const mesh = new Mesh(sheet, new MeshLambertMaterial({ color: "#45b4dc" }));
  mesh.receiveShadow = true;
  return mesh;
}

function fence(bounds: Bounds): Mesh {
  const { x, z, width, depth } = measure(bounds);
  const side = (length: number, offset: number, turn: number): BufferGeometry => {
    const posts = Math.min(60, Math.ceil(length / 3));
    const post = (index: number): BufferGeometry =>
      part(new BoxGeometry(0.38, 1.15, 0.38), "#8a6238", {
        at: [length * (index / posts - 0.5), 0.55, offset],
      });
    return model(
      ...Array.from({ length: posts }, (_, index) => post(index)),
      ...[0.4, 0.85].map((y) => part(new BoxGeometry(length, 0.17, 0.15), "#b98c54", { at: [0, y, offset] })),
    ).rotateY(turn);
  };
  const [across, along] = [width + 0.5, depth + 0.5];
  const sides = [0, 1, 2, 3].map((n) =>
    side(n % 2 ? along : across, (n % 2 ? across : along) / 2, (n * Math.PI) / 2),
  );
  return solid(model(...sides).translate(x, 0, z));
}

/** A material whose picture is painted here, on a square of 128 pixels that covers this many units. */
function textured(units: number, painter: (pen: CanvasRenderingContext2D) => void): Material {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const pen = canvas.getContext("2d");
  if (pen) painter(pen);
  const map = new CanvasTexture(canvas);
  map.wrapS = map.wrapT = RepeatWrapping;
  map.colorSpace = SRGBColorSpace;
  map.repeat.setScalar(1 / units);
  return new MeshLambertMaterial({ map });
}

function paintLawn(pen: CanvasRenderingContext2D): void {
  const random = seededRandom(1);
  for (const square of [0, 1, 2, 3]) {
    pen.fillStyle = square % 3 ? "#94cb68" : "#8cc462";
    pen.fillRect((square % 2) * 64, (square >> 1) * 64, 64, 64);
  }
  for (let tuft = 0; tuft < 40; tuft += 1) {
    pen.fillStyle = tuft % 2 ? "#84bc5b" : "#9ed272";
    pen.fillRect(random() * 125, random() * 125, 3, 2);
  }
}

function paintStones(pen: CanvasRenderingContext2D, rows: number, columns: number, lightness: number): void {
  const [random, width, height] = [seededRandom(2), 128 / columns, 128 / rows];
  pen.fillStyle = `hsl(38 18% ${lightness - 13}%)`;
  pen.fillRect(0, 0, 128, 128);
  for (let row = 0; row < rows; row += 1) {
    const shades = Array.from({ length: columns }, () => lightness + random() * 6);
    for (let column = -1; column < columns; column += 1) {
      pen.fillStyle = `hsl(40 26% ${shades.at(column)}%)`;
      pen.fillRect((column + (row % 2) / 2) * width + 1.5, row * height + 1.5, width - 3, height - 3);
    }
  }
}

function paintPaving(pen: CanvasRenderingContext2D): void {
  paintStones(pen, 4, 3, 77);
}

function paintBricks(pen: CanvasRenderingContext2D): void {
  paintStones(pen, 3, 2, 62);
}
