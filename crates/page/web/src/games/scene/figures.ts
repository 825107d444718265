import { Color, Group, Matrix4, MeshBasicMaterial, MeshLambertMaterial } from "three";
import type { Entity } from "../../generated/sim";
import { reducedMotion } from "../../stage/quality";
import { matrixOf, type Pose } from "../../stage/shapes";
import { Batch } from "./batch";
import * as models from "./models";

/** Just above the grass, and below the spotlight's marks. */
const GROUND_HEIGHT = 0.05;
/** A long block is a wall, and a tall wall would hide what is behind it. */
const TALLEST_BLOCK = 2.2;
const STRIDES_PER_WIDTH = 2.6;

/** Where and how one entity is drawn. All lengths are on the stage. */
export interface Figure {
  x: number;
  z: number;
  yaw: number;
  length: number;
  width: number;
  /** How far it has gone, which drives its legs, or rolls it. */
  travelled: number;
  /** From 0 at rest to 1 at a run. */
  pace: number;
}

export function isFlat({ shape }: Entity): boolean {
  return shape === "disc" || shape === "ring" || shape === "tile";
}

/** Draws every shape that an entity can have, in a fixed number of draw calls. */
export class Figures {
  readonly root = new Group();
  private readonly parts = {
    bodies: new Batch(this.root, models.pawnBody()),
    heads: new Batch(this.root, models.pawnHead()),
    shoes: new Batch(this.root, models.shoe()),
    ball: new Batch(this.root, models.ball()),
    block: new Batch(this.root, models.block()),
    arrow: new Batch(this.root, models.arrow()),
    gem: new Batch(this.root, models.gem()),
    poles: new Batch(this.root, models.flagPole()),
    cloths: new Batch(this.root, models.flagCloth()),
    tile: new Batch(this.root, models.tile(), groundPaint(0.85), -5),
    disc: new Batch(this.root, models.disc(), groundPaint(0.7), -4),
    ring: new Batch(this.root, models.ring(), groundPaint(1), -3),
    shadows: new Batch(this.root, models.shadow(), shadowPaint(), -2),
  };
  private readonly hats = models.hats().map((hat) => new Batch(this.root, hat));
  private readonly tint = new Color();
  private readonly body = new Matrix4();

  /** A pawn in the colour of a side wears that side's hat. */
  constructor(private readonly sideColours: number[]) {}

  empty(): void {
    for (const batch of [...Object.values(this.parts), ...this.hats]) batch.empty();
  }

  /** Draws an entity, and returns the height of its top. */
  put(entity: Entity, figure: Figure, tick: number): number {
    const { parts, tint } = this;
    const { x, z, yaw, length, width } = figure;
    const size = Math.min(length, width);
    const time = reducedMotion.matches ? 0 : tick / 30;
    const standing = (height: number, turn = yaw): Matrix4 =>
      matrixOf({ at: [x, 0, z], turn: [0, turn, 0], scale: [length, height, width] });
    tint.set(entity.colour);
    if (!isFlat(entity) && entity.shape !== "block") {
      parts.shadows.put(matrixOf({ at: [x, GROUND_HEIGHT, z], scale: size }));
    }
    switch (entity.shape) {
      case "pawn":
        this.putPawn(entity, figure);
        return size * 1.95;
      case "ball": {
        // A ball that is longer than it is wide would wobble if it rolled.
        const roll = length === width ? (-2 * figure.travelled) / size : 0;
        parts.ball.put(
          matrixOf({ at: [x, size / 2, z], turn: [0, yaw, roll], scale: [length, size, width] }),
          tint,
        );
        return size;
      }
      case "block": {
        const height = Math.min(size, TALLEST_BLOCK);
        parts.block.put(standing(height), tint);
        return height;
      }
      case "arrow":
        parts.arrow.put(standing(size), tint);
        return size * 0.7;
      case "gem":
        parts.gem.put(standing(size, yaw + time * 1.4), tint);
        return size * 1.5;
      case "flag":
        parts.poles.put(standing(size));
        parts.cloths.put(standing(size, yaw + Math.sin(time * 3 + x) * 0.18), tint);
        return size * 2.4;
      case "disc":
      case "ring":
      case "tile":
        parts[entity.shape].put(
          matrixOf({ at: [x, GROUND_HEIGHT, z], turn: [0, yaw, 0], scale: [length, 1, width] }),
          tint,
        );
        return 0;
    }
  }

  private putPawn({ colour }: Entity, { x, z, yaw, length, width, travelled, pace }: Figure): void {
    const { parts, tint, body } = this;
    const size = Math.min(length, width);
    const step = Math.sin((travelled / size) * STRIDES_PER_WIDTH) * pace;
    const bob = reducedMotion.matches ? 0 : Math.abs(step) * 0.12 * size;
    body.copy(
      matrixOf({ at: [x, bob, z], turn: [step * 0.06, yaw, -pace * 0.14], scale: [length, size, width] }),
    );
    const onBody = (pose: Pose): Matrix4 => matrixOf(pose).premultiply(body);
    const side = Math.max(0, this.sideColours.indexOf(colour));
    parts.bodies.put(body, tint);
    parts.heads.put(body);
    this.hats[side % this.hats.length]?.put(body, tint);
    parts.shoes.put(onBody({ at: [step * 0.3, 0, 0.17] }));
    parts.shoes.put(onBody({ at: [-step * 0.3, 0, -0.17] }));
  }
}

/** Flat shapes all lie at one height. They write no depth, so they cannot flicker through each other. */
function groundPaint(opacity: number): MeshLambertMaterial {
  return new MeshLambertMaterial({ opacity, transparent: true, depthWrite: false });
}

function shadowPaint(): MeshBasicMaterial {
  return new MeshBasicMaterial({ color: "#14280f", opacity: 0.25, transparent: true, depthWrite: false });
}
