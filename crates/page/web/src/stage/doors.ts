import { BoxGeometry, Group, MeshLambertMaterial } from "three";
import type { TerrainDoor } from "../generated/sim";
import { Instances, matrixOf, mixPoints, model, type Point, part, yawOf } from "./shapes";
import { slab } from "./slab";
import { textured } from "./textures";

export interface DoorStyle {
  /** The colours of its boards, of the lines between them, and of its posts. */
  boards: string;
  joints: string;
  posts: string;
}

/** A shut door is lower than the wall that it is in, so that the two are not taken for one. */
const SHARE_OF_WALL = 0.85;
const SILL_HEIGHT = 0.06;
/** A round door would otherwise be a palisade. */
const MOST_POSTS = 6;

/** A shut door is a block of boards with a lock on it. An open one is only a sill. Both stand between posts. */
export function drawDoors(doors: TerrainDoor[], style: DoorStyle, wallHeight: number): Group {
  const root = new Group();
  if (doors.length === 0) return root;
  const height = wallHeight * SHARE_OF_WALL;
  const shut = doors.filter((door) => !door.is_open);
  const open = doors.filter((door) => door.is_open);
  const boards = textured(2, (pen) => paintBoards(pen, style));
  const leaves = slab(shut.flatMap(shapesOf), height, height, [boards, boards]);
  leaves.castShadow = true;
  const pale = new MeshLambertMaterial({ color: "#efe3c4" });
  const sills = slab(open.flatMap(shapesOf), SILL_HEIGHT, SILL_HEIGHT, [pale, pale]);
  root.add(leaves, sills, rims(shut, style.joints, height), rims(open, style.boards, SILL_HEIGHT));
  return root.add(posts(doors, style, wallHeight + 0.35), locks(shut, height));
}

/** The middle of the box around a door. */
export function middleOf(door: TerrainDoor): Point {
  const corners = door.shapes.flat(2);
  const middle = (values: number[]): number => {
    const least = values.reduce((one, other) => Math.min(one, other), Infinity);
    const most = values.reduce((one, other) => Math.max(one, other), -Infinity);
    return (least + most) / 2;
  };
  return [middle(corners.map(([x]) => x)), middle(corners.map(([, y]) => y))];
}

function shapesOf(door: TerrainDoor): Point[][][] {
  return door.shapes;
}

function paintBoards(pen: CanvasRenderingContext2D, { boards, joints }: DoorStyle): void {
  pen.fillStyle = boards;
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = joints;
  for (let left = 0; left < 128; left += 32) pen.fillRect(left, 0, 3, 128);
  for (const top of [20, 84]) pen.fillRect(0, top, 128, 9);
}

/** Beams along the edges, which also let a door be seen that is as thin as a line. */
function rims(doors: TerrainDoor[], colour: string, height: number): Instances {
  const rings = doors.flatMap(shapesOf).flat();
  const instances = new Instances(part(new BoxGeometry(1, 0.12, 0.2), colour), rings.flat().length);
  for (const ring of rings) {
    for (const [index, from] of ring.entries()) {
      const to = ring[(index + 1) % ring.length] ?? from;
      const along: Point = [to[0] - from[0], to[1] - from[1]];
      const [x, z] = mixPoints(from, to, 0.5);
      const length = Math.hypot(...along);
      instances.put(matrixOf({ at: [x, height, z], turn: [0, yawOf(along), 0], scale: [length, 1, 1] }));
    }
  }
  return instances;
}

function posts(doors: TerrainDoor[], style: DoorStyle, height: number): Instances {
  const outlines = doors.flatMap(shapesOf).map(([outline = []]) => outline);
  const corners = outlines.filter((outline) => outline.length <= MOST_POSTS).flat();
  const post = model(
    part(new BoxGeometry(0.36, height, 0.36), style.posts, { at: [0, height / 2, 0] }),
    part(new BoxGeometry(0.5, 0.14, 0.5), style.boards, { at: [0, height, 0] }),
  );
  const instances = new Instances(post, corners.length);
  for (const [x, z] of corners) instances.put(matrixOf({ at: [x, 0, z] }));
  return instances;
}

/** A padlock stands on top, where it can be seen from every side. */
function locks(doors: TerrainDoor[], height: number): Instances {
  const padlock = model(
    part(new BoxGeometry(0.8, 0.6, 0.34), "#ffc53d", { at: [0, 0.3, 0] }),
    part(new BoxGeometry(0.12, 0.26, 0.38), "#1d2333", { at: [0, 0.3, 0] }),
    part(new BoxGeometry(0.13, 0.4, 0.13), "#d7dbe2", { at: [-0.23, 0.78, 0] }),
    part(new BoxGeometry(0.13, 0.4, 0.13), "#d7dbe2", { at: [0.23, 0.78, 0] }),
    part(new BoxGeometry(0.59, 0.13, 0.13), "#d7dbe2", { at: [0, 1, 0] }),
  );
  const instances = new Instances(padlock, doors.length);
  for (const [x, z] of doors.map(middleOf)) instances.put(matrixOf({ at: [x, height, z] }));
  return instances;
}
