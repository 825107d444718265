import { Vector3 } from "three";
import type { BeesScenery, BeesView } from "../../generated/bees";
import { reducedMotion } from "../../stage/quality";
import { Instances, matrixOf, type Point } from "../../stage/shapes";
import type { MatchContext } from "../game";
import { FLOWER_HEIGHT, flower, PETAL_YELLOW, UNIT } from "./models";

const POP_SECONDS = 0.22;
const PETALS = { count: 9, speed: 5, size: 0.24, life: 0.6, gravity: 9 };

interface Bloom {
  at: Point;
  size: number;
  /** The rate at which its size changes. It is on a spring, so that it bounces as it grows in. */
  growth: number;
  wantedSize: number;
  /** Seconds since it was emptied. */
  gone: number | undefined;
}

/** Flowers grow in, shrink as they are drained, and pop away. */
export class Flowers {
  readonly root: Instances;
  private readonly blooms = new Map<number, Bloom>();

  constructor(
    private readonly scenery: BeesScenery,
    private readonly particles: MatchContext["particles"],
  ) {
    // There is room for those that are popping beside those that have replaced them.
    this.root = new Instances(flower(), scenery.most_flowers * 2);
  }

  draw(flowers: BeesView["flowers"], seconds: number, tick: number): void {
    for (const bloom of this.blooms.values()) bloom.wantedSize = 0;
    for (const [id, [x, y], pollen] of flowers) {
      const bloom = this.blooms.get(id) ?? {
        at: [x * UNIT, y * UNIT],
        size: 0,
        growth: 0,
        wantedSize: 0,
        gone: undefined,
      };
      bloom.wantedSize = 0.55 + 1.05 * Math.min(1, pollen / this.scenery.flower_pollen_max);
      this.blooms.set(id, bloom);
    }
    this.root.empty();
    for (const [id, bloom] of this.blooms) {
      if (bloom.wantedSize > 0) {
        spring(bloom, seconds);
      } else {
        const hasBurst = this.pop(bloom, seconds);
        if (hasBurst) this.blooms.delete(id);
      }
      const sway = reducedMotion.matches ? 0 : Math.sin(tick / 20 + bloom.at[0]) * 0.07;
      const scale = Math.max(0.01, bloom.size);
      // It shrinks mostly across, so that a bee always finds it at one height.
      this.root.put(
        matrixOf({
          at: [bloom.at[0], 0, bloom.at[1]],
          turn: [sway, id % 7, sway],
          scale: [scale, Math.min(1, scale * 1.6), scale],
        }),
      );
    }
  }

  /** Swells for a moment and bursts. Says whether it has. */
  private pop(bloom: Bloom, seconds: number): boolean {
    bloom.gone = (bloom.gone ?? 0) + seconds;
    bloom.size += Math.min(seconds, POP_SECONDS) * 2.5;
    if (bloom.gone < POP_SECONDS) return false;
    this.particles.burst(new Vector3(bloom.at[0], FLOWER_HEIGHT, bloom.at[1]), PETAL_YELLOW, PETALS);
    return true;
  }
}

function spring(bloom: Bloom, seconds: number): void {
  const STEP = 1 / 60;
  const drag = reducedMotion.matches ? 18 : 9;
  for (let left = Math.min(seconds, 1); left > 0; left -= STEP) {
    const step = Math.min(left, STEP);
    bloom.growth += ((bloom.wantedSize - bloom.size) * 70 - bloom.growth * drag) * step;
    bloom.size += bloom.growth * step;
  }
}
