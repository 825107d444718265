import type { ChaseView, Mover, Physics } from "../../generated/professor";
import type { Controls, Frame } from "../../generated/sim";
import type { Predictor } from "../game";
import { step } from "./mover";

/** With no word from the server for this many ticks, it stops running ahead. */
const MOST_AHEAD = 45;
/** A correction larger than this is a jump in the picture, as after a fall. */
const LARGEST_GLIDE = 2.5;

/** Plays the player's own inputs at once, and again on top of each snapshot that does not include them yet. */
export class OwnProfessor implements Predictor<ChaseView> {
  mover: Mover | undefined;
  private pending: { number: number; controls: Controls }[] = [];
  private drawn: [number, number] | undefined;

  constructor(private readonly physics: Physics) {}

  step(number: number, controls: Controls): void {
    if (this.pending.length >= MOST_AHEAD) return;
    this.pending.push({ number, controls });
    this.play(controls);
  }

  reconcile({ view, piloted, over }: Frame<ChaseView>, played: number): void {
    this.pending = this.pending.filter(({ number }) => number > played && !over);
    this.mover = view.professors[piloted ?? -1]?.mover;
    for (const { controls } of this.pending) this.play(controls);
  }

  /** Where to draw it. Easing hides both the steps of the tick and the server's corrections. */
  place(seconds: number): [number, number] | undefined {
    if (!this.mover) return undefined;
    const [x, y] = this.mover.at;
    const [fromX, fromY] = this.drawn ?? this.mover.at;
    const ease = Math.hypot(x - fromX, y - fromY) > LARGEST_GLIDE ? 1 : 1 - Math.exp(-25 * seconds);
    this.drawn = [fromX + (x - fromX) * ease, fromY + (y - fromY) * ease];
    return this.drawn;
  }

  private play({ heading, held, pressed }: Controls): void {
    const isJumping = ((held | pressed) & 1) === 1;
    if (this.mover) this.mover = step(this.mover, this.physics, heading, isJumping);
  }
}
