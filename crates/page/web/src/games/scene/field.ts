import { Group, MathUtils } from "three";
import type { Terrain } from "../../generated/sim";
import { type Bounds, measure, type Point, release } from "../../stage/shapes";
import { drawTerrain } from "../../stage/terrain";

/** Walls, fences and trees have fixed sizes, so a field is scaled until its longer side is in this range. */
const STAGE_SPAN = { least: 30, most: 120 };
/** A field grows by this share of its size more than it must, so that it seldom has to grow again. */
const SPARE_ROOM = 0.25;

/** The grass between a plain field and its fence, so that an entity on the very edge does not stand in the fence. */
const VERGE = 1;

/** A rectangle of grass. */
export function openTerrain(bounds: Bounds): Terrain {
  const [[left, top], [right, bottom]] = bounds;
  const outline: Point[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return { title: "", bounds, ground: [[outline]], walls: [], gaps: [] };
}

/** Whether it is all grass: a rectangle with nothing on it. */
function isPlain({ bounds, ground, walls, gaps, doors = [], links = [] }: Terrain): boolean {
  const [[left, top], [right, bottom]] = bounds;
  const corners = ground.flat(2);
  const isCorner = ([x, y]: Point): boolean => (x === left || x === right) && (y === top || y === bottom);
  const isBare = [walls, gaps, doors, links].every((things) => things.length === 0);
  return isBare && corners.length === 4 && corners.every(isCorner);
}

/** The ground of a scene, at a scale that suits the stage. */
export class Field {
  readonly root = new Group();
  /** The size on the stage of one unit of the game. */
  unit = 1;
  /** The terrain at the scale of the stage. */
  drawn: Terrain;

  constructor(private terrain: Terrain) {
    this.drawn = this.build();
  }

  get bounds(): Bounds {
    const [low, high] = this.terrain.bounds;
    const [left, top] = this.onStage(low);
    const [right, bottom] = this.onStage(high);
    const verge = isPlain(this.terrain) ? VERGE : 0;
    return [
      [left - verge, top - verge],
      [right + verge, bottom + verge],
    ];
  }

  onStage([x, y]: Point): Point {
    return [x * this.unit, y * this.unit];
  }

  /** Becomes a larger rectangle of grass if any of these places is outside it, and says whether it has. */
  growToHold(places: Point[]): boolean {
    let [[left, top], [right, bottom]] = this.terrain.bounds;
    const outside = places.filter(([x, y]) => x < left || x > right || y < top || y > bottom);
    if (outside.length === 0) return false;
    const spare = measure(this.terrain.bounds).span * SPARE_ROOM;
    for (const [x, y] of outside) {
      if (x < left) left = x - spare;
      if (x > right) right = x + spare;
      if (y < top) top = y - spare;
      if (y > bottom) bottom = y + spare;
    }
    this.terrain = openTerrain([
      [left, top],
      [right, bottom],
    ]);
    this.root.traverse(release);
    this.root.clear();
    this.drawn = this.build();
    return true;
  }

  /** Draws the terrain, and gives it as it was drawn. */
  private build(): Terrain {
    const { span } = measure(this.terrain.bounds);
    this.unit = MathUtils.clamp(span, STAGE_SPAN.least, STAGE_SPAN.most) / span;
    const drawn = isPlain(this.terrain) ? openTerrain(this.bounds) : this.scaledTerrain();
    this.root.add(drawTerrain(drawn));
    return drawn;
  }

  private scaledTerrain(): Terrain {
    const scaled = (shapes: Point[][][]): Point[][][] =>
      shapes.map((rings) => rings.map((ring) => ring.map((point) => this.onStage(point))));
    const { title, ground, walls, gaps, doors = [], links = [] } = this.terrain;
    return {
      title,
      bounds: this.bounds,
      ground: scaled(ground),
      walls: scaled(walls),
      gaps: scaled(gaps),
      doors: doors.map((door) => ({ ...door, shapes: scaled(door.shapes) })),
      links: links.map((link) => ({ ...link, from: this.onStage(link.from), to: this.onStage(link.to) })),
    };
  }
}
