import type { LeagueScenery } from "../../../generated/ctf";
import type { Terrain } from "../../../generated/sim";
import type { Point } from "../../../stage/shapes";

const RAY_GAP = Math.PI / 45;
/** Rays pass this far to each side of a corner, so that its shadow has a sharp edge. */
const GRAZE = 0.002;

type Edge = [Point, Point];

/** The ground that one fighter sees: a fan of points about its eye. */
export interface Fan {
  eye: Point;
  rim: Point[];
}

/** Works out the shape of a fighter's view, to draw it. What is seen in it is for the game to say. */
export class Sight {
  private readonly edges: Edge[] = [];

  constructor(
    { bounds, walls, doors = [] }: Terrain,
    private readonly rules: LeagueScenery,
  ) {
    const [[left, top], [right, bottom]] = bounds;
    const fence: Point[] = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
    const shutDoors = doors.filter((door) => !door.is_open).flatMap((door) => door.shapes);
    for (const ring of [fence, ...walls.flat(), ...shutDoors.flat()]) {
      for (const [index, corner] of ring.entries()) this.edges.push([ring.at(index - 1) ?? corner, corner]);
    }
  }

  fanOf(eye: Point, facing: Point): Fan {
    const range = this.rules.sight;
    const width = (this.rules.field_of_view * Math.PI) / 180;
    const start = Math.atan2(facing[1], facing[0]) - width / 2;
    const near = this.edges.filter((edge) => isNear(edge, eye, range));
    const rays = Math.ceil(width / RAY_GAP);
    const turns = Array.from({ length: rays + 1 }, (_, ray) => (width * ray) / rays);
    for (const [[x, y]] of near) {
      const turn = (Math.atan2(y - eye[1], x - eye[0]) - start + 4 * Math.PI) % (2 * Math.PI);
      if (turn > GRAZE && turn < width - GRAZE) turns.push(turn - GRAZE, turn + GRAZE);
    }
    turns.sort((one, other) => one - other);
    const rim = turns.map((turn): Point => {
      const direction: Point = [Math.cos(start + turn), Math.sin(start + turn)];
      const length = near.reduce((least, edge) => Math.min(least, distanceTo(edge, eye, direction)), range);
      return [eye[0] + direction[0] * length, eye[1] + direction[1] * length];
    });
    return { eye, rim };
  }
}

function isNear([from, to]: Edge, eye: Point, range: number): boolean {
  const overlaps = (axis: 0 | 1): boolean =>
    Math.min(from[axis], to[axis]) <= eye[axis] + range &&
    Math.max(from[axis], to[axis]) >= eye[axis] - range;
  return overlaps(0) && overlaps(1);
}

/** How far a ray goes until it meets an edge. */
function distanceTo([from, to]: Edge, eye: Point, direction: Point): number {
  const cross = (one: Point, other: Point): number => one[0] * other[1] - one[1] * other[0];
  const edge: Point = [to[0] - from[0], to[1] - from[1]];
  const offset: Point = [from[0] - eye[0], from[1] - eye[1]];
  const slant = cross(direction, edge);
  const alongRay = cross(offset, edge) / slant;
  const alongEdge = cross(offset, direction) / slant;
  return alongRay >= 0 && alongEdge >= 0 && alongEdge <= 1 ? alongRay : Infinity;
}
