import { BoxGeometry, type BufferGeometry, Group, Mesh, MeshLambertMaterial, PlaneGeometry } from "three";
import type { Terrain } from "../generated/sim";
import { countryside } from "./countryside";
import { type DoorStyle, drawDoors } from "./doors";
import { drawLinks } from "./links";
import { type Bounds, measure, model, part, solid } from "./shapes";
import { slab } from "./slab";
import { paintBricks, paintLawn, paintPaving, textured } from "./textures";

export interface WallStyle {
  height: number;
  paintTop(pen: CanvasRenderingContext2D): void;
  paintSide(pen: CanvasRenderingContext2D): void;
  doors: DoorStyle;
}

/** Low enough that an agent behind a wall can still be seen. */
const STONE: WallStyle = {
  height: 1.5,
  paintTop: paintPaving,
  paintSide: paintBricks,
  doors: { boards: "#a86a32", joints: "#4a3320", posts: "#5d4126" },
};
const BANK_HEIGHT = 1.2;

/** A level: lawn, walls, doors, links, water in its gaps, and a fence around it. */
export function drawTerrain(
  { bounds, ground, walls, doors = [], links = [] }: Terrain,
  { height, paintTop, paintSide, doors: doorStyle }: WallStyle = STONE,
): Group {
  const lawn = slab(ground, BANK_HEIGHT, 0, [
    textured(8, paintLawn),
    new MeshLambertMaterial({ color: "#9a7448" }),
  ]);
  const stone = slab(walls, height, height, [textured(3, paintTop), textured(height, paintSide)]);
  stone.castShadow = true;
  const root = new Group().add(lawn, stone, water(bounds), fence(bounds), countryside(bounds));
  return root.add(drawDoors(doors, doorStyle, height), drawLinks(links));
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
    const rail = (height: number): BufferGeometry =>
      part(new BoxGeometry(length, 0.17, 0.15), "#b98c54", { at: [0, height, offset] });
    const allPosts = Array.from({ length: posts }, (_, index) => post(index));
    return model(...allPosts, rail(0.4), rail(0.85)).rotateY(turn);
  };
  const across = width + 0.5;
  const along = depth + 0.5;
  const sides = [
    side(across, along / 2, 0),
    side(along, across / 2, Math.PI / 2),
    side(across, along / 2, Math.PI),
    side(along, across / 2, (3 * Math.PI) / 2),
  ];
  return solid(model(...sides).translate(x, 0, z));
}

/** What the signs of a level's doors and links mean, if it has any. */
export function levelLegend(terrain: Terrain | undefined): string {
  const sentences: string[] = [];
  if (terrain?.doors?.length) {
    sentences.push("A door with a padlock is shut, and one with only its posts and a pale sill is open.");
  }
  if (terrain?.links?.length) {
    sentences.push(
      "A dotted arc is a link, which is entered at a pad. An orange one leads one way, and a violet one both ways.",
    );
  }
  return sentences.join(" ");
}
