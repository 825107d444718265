import { Vector3 } from "three";
import type { Entity, Scene } from "../../generated/sim";
import type { Moment } from "../../net/timeline";
import { measure, mixPoints, type Point, yawOf } from "../../stage/shapes";
import type { Field } from "./field";
import { type Figure, type Figures, isFlat } from "./figures";

/** The least width of an entity, as a share of the field's longer side. Anything smaller could not be seen. */
const LEAST_WIDTH = { agent: 1 / 55, other: 1 / 160 };
/** More agents than this are a crowd, in which each may be as small as any other entity. */
const MOST_ENLARGED = 60;
/** A move of more than this share of the field is drawn as a jump, as when an entity wraps round an edge. */
const LONGEST_GLIDE = 0.4;
/** How fast an entity with no facing of its own turns to the way that it moves. */
const TURN_PER_TICK = 0.45;
/** A pawn that has not moved yet looks at the camera. */
const TOWARDS_CAMERA = -Math.PI / 2;

/** What the animation of an entity has to remember from one picture to the next. */
interface Actor extends Figure {
  /** Its top. Tags and the camera hold on to this, so it is changed in place. */
  readonly head: Vector3;
  /** The number of the last picture that it was in. */
  drawnIn: number;
}

/** Moves the entities of a scene smoothly from one frame to the next. */
export class Entities {
  /** The head of each agent's first entity. An agent with no entity has none. */
  readonly heads: (Vector3 | undefined)[] = [];
  /** The heads of all the entities that stand for an agent. */
  clickTargets: [agent: number, head: Vector3][] = [];
  private readonly actors = new Map<string, Actor>();
  private readonly indexes = new WeakMap<Scene, Map<string, Entity>>();
  private pictures = 0;
  private lastTick: number | undefined;

  constructor(
    private readonly field: Field,
    private readonly figures: Figures,
  ) {}

  headOf(entity: Entity): Vector3 | undefined {
    return this.actors.get(entity.id)?.head;
  }

  /** The next picture does not follow on from the last, so nobody has walked to it. */
  jump(): void {
    this.lastTick = undefined;
  }

  draw({ before, after, blend, tick }: Moment<Scene>): void {
    const ticksPassed = tick - (this.lastTick ?? tick);
    const { span } = measure(this.field.bounds);
    const isCrowd = this.clickTargets.length > MOST_ENLARGED;
    this.lastTick = tick;
    this.pictures += 1;
    this.figures.empty();
    this.heads.length = Math.max(this.heads.length, before.states.length);
    this.heads.fill(undefined);
    this.clickTargets = [];
    for (const [index, entity] of before.view.entities.entries()) {
      const next = this.glideGoal(entity, index, after.view, span);
      const actor = this.move(entity, next, blend, ticksPassed);
      const isEnlarged = entity.agent !== null && !isCrowd && !isFlat(entity);
      this.resize(actor, mixPoints(entity.size, next.size, blend), span, isEnlarged);
      actor.head.set(actor.x, this.figures.put(entity, actor, tick), actor.z);
      if (entity.agent !== null) {
        this.heads[entity.agent] ??= actor.head;
        this.clickTargets.push([entity.agent, actor.head]);
      }
    }
    for (const [id, actor] of this.actors) {
      if (actor.drawnIn !== this.pictures) this.actors.delete(id);
    }
  }

  /** The entity as the next frame has it, or as it is now if it vanishes or jumps. */
  private glideGoal(entity: Entity, index: number, nextScene: Scene, span: number): Entity {
    const atSameIndex = nextScene.entities[index];
    const next = atSameIndex?.id === entity.id ? atSameIndex : this.indexOf(nextScene).get(entity.id);
    if (!next) return entity;
    const distance = Math.hypot(next.at[0] - entity.at[0], next.at[1] - entity.at[1]);
    return distance * this.field.unit > span * LONGEST_GLIDE ? entity : next;
  }

  private indexOf(scene: Scene): Map<string, Entity> {
    let index = this.indexes.get(scene);
    if (!index) {
      index = new Map(scene.entities.map((entity) => [entity.id, entity]));
      this.indexes.set(scene, index);
    }
    return index;
  }

  private move(entity: Entity, next: Entity, blend: number, ticksPassed: number): Actor {
    const [x, z] = this.field.onStage(mixPoints(entity.at, next.at, blend));
    const actor = this.actorFor(entity, [x, z]);
    const walked = Math.hypot(x - actor.x, z - actor.z);
    if (ticksPassed > 0) {
      const widthsPerTick = walked / actor.width / ticksPassed;
      actor.travelled += walked;
      actor.pace += (Math.min(1, widthsPerTick * 10) - actor.pace) * Math.min(1, ticksPassed / 2);
    }
    // A block or a tile that turned as it slid would no longer show the ground that it covers.
    const turnsByItself = entity.shape === "pawn" || entity.shape === "arrow" || entity.shape === "ball";
    if (entity.facing) {
      actor.yaw = turnTowards(yawOf(entity.facing), yawOf(next.facing ?? entity.facing), blend);
    } else if (turnsByItself && ticksPassed > 0 && walked > actor.width / 1000) {
      const share = 1 - Math.exp(-TURN_PER_TICK * ticksPassed);
      actor.yaw = turnTowards(actor.yaw, yawOf([x - actor.x, z - actor.z]), share);
    }
    actor.x = x;
    actor.z = z;
    actor.drawnIn = this.pictures;
    return actor;
  }

  private actorFor({ id, shape }: Entity, [x, z]: Point): Actor {
    let actor = this.actors.get(id);
    if (!actor) {
      const yaw = shape === "pawn" ? TOWARDS_CAMERA : 0;
      actor = { x, z, yaw, length: 1, width: 1, travelled: 0, pace: 0, head: new Vector3(), drawnIn: 0 };
      this.actors.set(id, actor);
    }
    return actor;
  }

  private resize(actor: Actor, size: Point, span: number, isEnlarged: boolean): void {
    const least = span * (isEnlarged ? LEAST_WIDTH.agent : LEAST_WIDTH.other);
    const [length, width] = this.field.onStage(size);
    actor.length = Math.max(length, least);
    actor.width = Math.max(width, least);
  }
}

/** Turns by this share of the shorter way round. */
function turnTowards(from: number, to: number, share: number): number {
  const shorterWay = Math.atan2(Math.sin(to - from), Math.cos(to - from));
  return from + shorterWay * share;
}
