import {
  BufferAttribute,
  BufferGeometry,
  CircleGeometry,
  DoubleSide,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  type Vector3,
} from "three";
import type { Insight } from "../generated/sim";
import { dotsOnArc, type LinkEnds } from "./links";
import { Instances, matrixOf, mixPoints, type Point } from "./shapes";

const MOST_RAYS = 256;
const MOST_DOTS = 400;
const DOT_SPACING = 0.8;

function glow(color: string, opacity: number): MeshBasicMaterial {
  return new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false, side: DoubleSide });
}

function isFarEnd([x, y]: Point, links: LinkEnds[]): boolean {
  return links.some(({ to }) => to[0] === x && to[1] === y);
}

/** Marks the watched agent, and shows its sight, its path with the links on it, and its target. */
export class Spotlight {
  readonly root = new Group();
  private readonly ring = new Mesh(
    new RingGeometry(1.05, 1.3, 32).rotateX(-Math.PI / 2),
    glow("#ffffff", 0.95),
  );
  private readonly target = new Mesh(
    new RingGeometry(1.15, 1.5, 4).rotateX(-Math.PI / 2),
    glow("#ff7a1a", 0.95),
  );
  private readonly fan = new BufferAttribute(new Float32Array(MOST_RAYS * 9), 3);
  private readonly sight = new Mesh(
    new BufferGeometry().setAttribute("position", this.fan),
    glow("#fffbd0", 0.33),
  );
  private readonly path = new Instances(
    new CircleGeometry(0.19, 8).rotateX(-Math.PI / 2),
    MOST_DOTS,
    glow("#1d2333", 0.75),
  );
  private readonly links = new Instances(new IcosahedronGeometry(0.27), MOST_DOTS, glow("#1d2333", 0.9));

  constructor() {
    this.sight.frustumCulled = false;
    this.sight.renderOrder = -1;
    this.root.add(this.ring, this.target, this.sight, this.path, this.links);
    this.root.visible = false;
  }

  show(head: Vector3 | undefined, insight: Insight | undefined, unit: number): void {
    this.root.visible = head !== undefined;
    if (!head) return;
    const here: Point = [head.x, head.z];
    this.ring.position.set(head.x, 0.12, head.z);
    const onStage = ([x, y]: Point): Point => [x * unit, y * unit];
    this.target.visible = insight?.target != null;
    if (insight?.target) this.target.position.set(insight.target[0] * unit, 0.12, insight.target[1] * unit);
    this.drawSight(here, insight?.sight.slice(0, MOST_RAYS).map(onStage) ?? []);
    const links = insight?.links?.map(([from, to]) => ({ from: onStage(from), to: onStage(to) })) ?? [];
    this.drawPath([here, ...(insight?.path.map(onStage) ?? [])], links);
    this.drawLinks(links);
  }

  private drawLinks(links: LinkEnds[]): void {
    this.links.empty();
    for (const dot of links.flatMap(dotsOnArc)) this.links.put(matrixOf({ at: dot.toArray() }));
  }

  private drawSight(eye: Point, outline: Point[]): void {
    const corners = outline.flatMap((point, ray) => [
      eye,
      point,
      outline[(ray + 1) % outline.length] ?? point,
    ]);
    this.fan.set(corners.flatMap(([x, z]) => [x, 0.09, z]));
    this.fan.needsUpdate = true;
    this.sight.geometry.setDrawRange(0, corners.length);
  }

  /** The dots are measured from the end, so that they stay put as the agent walks. */
  private drawPath(points: Point[], links: LinkEnds[]): void {
    this.path.empty();
    let from = points.pop();
    let along = 0;
    for (const to of points.reverse()) {
      if (!from) break;
      // The way to the far end of a link is through the air, so it has no dots on the ground.
      const length = isFarEnd(from, links) ? 0 : Math.hypot(to[0] - from[0], to[1] - from[1]);
      while (along < length && this.path.count < MOST_DOTS) {
        const [x, z] = mixPoints(from, to, along / length);
        this.path.put(matrixOf({ at: [x, 0.13, z], scale: this.path.count === 0 ? 2 : 1 }));
        along += DOT_SPACING;
      }
      from = to;
      along = Math.max(0, along - length);
    }
  }
}
