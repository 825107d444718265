import { CircleGeometry, Color, Group, Matrix4, MeshBasicMaterial, RingGeometry, Vector3 } from "three";
import type { CtfView, FighterView } from "../../generated/ctf";
import type { Moment } from "../../net/timeline";
import { heightOnLink } from "../../stage/links";
import { reducedMotion } from "../../stage/quality";
import { Instances, matrixOf, mixPoints, type Point, type Pose, yawOf } from "../../stage/shapes";
import { boot, fighterBody, sword } from "./models";
import type { Perspective } from "./perspective";
import { POWER_COLOUR } from "./teams";

/** Fighters are drawn larger than they collide, so that they can be seen from across a room. */
const SIZE_PER_RADIUS = 2.9;
const MOST_SPREAD = 64;
const SWING_TICKS = 8;
const FLASH_TICKS = 4;
const FALL_TICKS = 8;
const STRIDES_PER_UNIT = 2.6;
const TINTS = {
  flash: new Color(4, 4, 4),
  dead: new Color(0.45, 0.45, 0.45),
  powered: new Color(2.2, 1.5, 0.2),
};

/** A circle that fighters are drawn outside of. */
export interface KeepOut {
  at: Point;
  radius: number;
}

/** Where a fighter really is, and which way it looks. */
interface Stance {
  at: Point;
  facing: Point;
}

const NO_STANCE: Stance = { at: [0, 0], facing: [1, 0] };

/** What a fighter's animation has to remember. */
interface Actor {
  stride: number;
  /** From 0 at rest to 1 at a run. */
  pace: number;
  hitAt: number;
  diedAt: number | undefined;
  stance: Stance;
  /** Above the ground, while it is on a link. */
  height: number;
}

/** All the fighters, in a fixed number of draw calls. */
export class Fighters {
  readonly root = new Group();
  readonly allHeads: Vector3[] = [];
  /** The same, but with none for a fighter who is not seen. */
  readonly heads: (Vector3 | undefined)[] = [];
  readonly size: number;
  private readonly actors: Actor[] = [];
  private readonly parts: Record<"red" | "blue" | "boots" | "swords" | "shadows" | "auras", Instances>;
  private readonly body = new Matrix4();
  private lastTick = 0;

  constructor(count: number, radius: number) {
    this.size = radius * SIZE_PER_RADIUS;
    const onGround = (color: string, opacity: number): MeshBasicMaterial =>
      new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
    this.parts = {
      red: new Instances(fighterBody("red"), count),
      blue: new Instances(fighterBody("blue"), count),
      boots: new Instances(boot(), count * 2),
      swords: new Instances(sword(), count),
      shadows: new Instances(
        new CircleGeometry(0.68, 14).rotateX(-Math.PI / 2),
        count,
        onGround("#14280f", 0.25),
      ),
      auras: new Instances(
        new RingGeometry(0.8, 1.1, 6).rotateX(-Math.PI / 2),
        count,
        onGround(POWER_COLOUR, 0.95),
      ),
    };
    this.root.add(...Object.values(this.parts));
    for (let agent = 0; agent < count; agent += 1) {
      this.allHeads.push(new Vector3());
      this.actors.push({
        stride: 0,
        pace: 0,
        hitAt: -Infinity,
        diedAt: undefined,
        stance: NO_STANCE,
        height: 0,
      });
    }
    this.heads.push(...this.allHeads);
  }

  flash(agent: number): void {
    const actor = this.actors[agent];
    if (actor) actor.hitAt = this.lastTick;
  }

  yawOf(agent: number): number {
    return yawOf(this.stanceOf(agent).facing);
  }

  stanceOf(agent: number): Stance {
    return this.actors[agent]?.stance ?? NO_STANCE;
  }

  heightOf(agent: number): number {
    return this.actors[agent]?.height ?? 0;
  }

  /** After a jump in time, the dead lie where they fell and nobody has just been hit. */
  jump(): void {
    for (const actor of this.actors) {
      actor.hitAt = -Infinity;
      actor.diedAt = -Infinity;
    }
  }

  draw({ before, after, blend, tick }: Moment<CtfView>, perspective: Perspective, keepOuts: KeepOut[]): void {
    for (const instances of Object.values(this.parts)) instances.empty();
    // A respawn is a jump, not a very fast walk.
    const moves = before.view.fighters.map((from, agent) => {
      const to = from.respawn === null ? (after.view.fighters[agent] ?? from) : from;
      return { from, to, at: mixPoints(from.at, to.at, blend) };
    });
    const links = new Map(before.view.on_links?.map((onLink) => [onLink.agent, onLink]));
    const inView = moves.filter(({ from }, agent) => from.respawn === null && perspective.seesFighter(agent));
    const standing = moves.length > MOST_SPREAD ? [] : inView.map(({ at }) => at);
    for (const [agent, { from, to, at }] of moves.entries()) {
      const actor = this.actors[agent];
      const head = this.allHeads[agent];
      if (!actor || !head) continue;
      actor.stance = { at, facing: mixPoints(from.facing, to.facing, blend) };
      const outside = keepOuts.reduce((place, circle) => stepOutOf(circle, place, head), at);
      const [x, z] = from.respawn === null ? spread(at, standing, this.size * 1.6, outside) : outside;
      if (tick > this.lastTick) {
        const walked = Math.hypot(x - head.x, z - head.z) / this.size;
        actor.stride += walked * STRIDES_PER_UNIT;
        actor.pace += (Math.min(1, (walked / (tick - this.lastTick)) * 10) - actor.pace) * 0.5;
      }
      actor.diedAt = from.respawn === null ? undefined : (actor.diedAt ?? tick);
      actor.height = heightOnLink(links.get(agent), at);
      head.set(x, actor.height + this.size * (from.respawn === null ? 2.2 : 0.9), z);
      const isSeen = perspective.seesFighter(agent);
      this.heads[agent] = isSeen ? head : undefined;
      if (isSeen) this.pose(from, actor, head, tick);
    }
    this.lastTick = tick;
  }

  private pose(fighter: FighterView, actor: Actor, { x, z }: Vector3, tick: number): void {
    const fallen = actor.diedAt === undefined ? 0 : Math.min(1, (tick - actor.diedAt) / FALL_TICKS);
    const step = Math.sin(actor.stride) * actor.pace;
    const swing = Math.min(1, (tick - (fighter.swung ?? -Infinity)) / SWING_TICKS);
    // The blade comes down fast, and is lifted slowly.
    const slash = swing < 0.3 ? swing / 0.3 : (1 - swing) / 0.7;
    const bob = reducedMotion.matches ? 0 : Math.abs(step) * 0.14;
    const lean = fallen * 1.45 - actor.pace * 0.12 - slash * 0.2;
    const tint = tintOf(actor, fallen, tick);
    const { size, parts } = this;

    this.body.copy(
      matrixOf({
        at: [x, actor.height + (bob + fallen * 0.3) * size, z],
        turn: [step * 0.06, yawOf(actor.stance.facing) + slash * 0.35, lean],
        scale: size,
      }),
    );
    const onBody = (pose: Pose): Matrix4 => matrixOf(pose).premultiply(this.body);
    parts[fighter.team].put(this.body, tint);
    for (const side of [-1, 1]) parts.boots.put(onBody({ at: [side * step * 0.34, 0, side * 0.22] }), tint);
    const blade: Pose = {
      at: [0.25 + slash * 0.35 - step * 0.1, 0.75, 0.62 - slash * 0.2],
      turn: [0.25, slash * 0.5, -0.35 - slash * 1.35],
      scale: fighter.powered ? 1.4 : 1,
    };
    parts.swords.put(onBody(blade), fighter.powered ? TINTS.powered : tint);
    parts.shadows.put(matrixOf({ at: [x, 0.1, z], scale: size }));
    if (fighter.powered)
      parts.auras.put(matrixOf({ at: [x, 0.11, z], turn: [0, tick / 10, 0], scale: size }));
  }
}

function tintOf(actor: Actor, fallen: number, tick: number): Color | undefined {
  if (fallen > 0) return TINTS.dead;
  return tick - actor.hitAt < FLASH_TICKS ? TINTS.flash : undefined;
}

/** One who is near the middle of the circle stays on the side where it was last drawn, even as it turns. */
function stepOutOf({ at: middle, radius }: KeepOut, at: Point, lastDrawn: Vector3): Point {
  const away = Math.hypot(at[0] - middle[0], at[1] - middle[1]);
  if (away >= radius) return at;
  const side = Math.atan2(lastDrawn.z - middle[1], lastDrawn.x - middle[0]);
  const pull = 2 * (radius - away);
  const x = at[0] - middle[0] + pull * Math.cos(side);
  const z = at[1] - middle[1] + pull * Math.sin(side);
  const turn = Math.atan2(z, x);
  return [middle[0] + radius * Math.cos(turn), middle[1] + radius * Math.sin(turn)];
}

/** Draws a fighter a little away from those at its elbow, so that a melee does not melt into one shape. */
function spread(at: Point, others: Point[], room: number, drawnAt: Point): Point {
  let [x, z] = drawnAt;
  for (const other of others) {
    const apart = Math.hypot(at[0] - other[0], at[1] - other[1]);
    const push = (0.4 * Math.max(0, room - apart)) / Math.max(apart, room / 4);
    x += (at[0] - other[0]) * push;
    z += (at[1] - other[1]) * push;
  }
  return [x, z];
}
