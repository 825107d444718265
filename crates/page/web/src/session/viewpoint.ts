import { computed, signal } from "@preact/signals";
import type { Request } from "../generated/protocol";
import { recallJson, remember } from "../storage";
import type { Playback } from "./playback";

/** In a match with secrets, whether the page shows everything or only what one side knows. */
export class Viewpoint {
  /** The side whose view is on show, or null for everything. */
  readonly side = computed((): number | null => {
    if (this.isOnTitle()) return null;
    if (this.playedSide !== undefined) return this.isPeeking.value ? null : this.playedSide;
    const chosen = this.chosen.value;
    return chosen !== null && this.sideNames[chosen] !== undefined ? chosen : null;
  });
  private readonly chosen = signal(recallJson<number>("viewpoint", "tab") ?? null);
  /** Whether a person who plays an agent has asked to see everything. It lasts until they hand the agent back. */
  private readonly isPeeking = signal(false);
  private lastWatched: number | undefined;

  constructor(
    private readonly send: (request: Request) => void,
    private readonly playback: Playback,
    private readonly isOnTitle: () => boolean,
  ) {}

  /** There are none unless the match has secrets. */
  get sideNames(): string[] {
    return this.playback.match.value?.page.sides?.names ?? [];
  }

  /** A person who plays an agent cannot have the view of another side, in which that agent would vanish. */
  canChoose(side: number | null): boolean {
    return side === null || this.playedSide === undefined || side === this.playedSide;
  }

  choose(side: number | null): void {
    if (this.playedSide !== undefined) {
      this.isPeeking.value = side === null;
      return;
    }
    this.chosen.value = side;
    remember("viewpoint", JSON.stringify(side), "tab");
    const watched = this.playback.frame.value?.watched;
    if (watched && this.isSecret(watched.agent)) this.send({ type: "watch", agent: null });
  }

  chooseNext(): void {
    const choices = [null, ...this.sideNames.keys()].filter((side) => this.canChoose(side));
    const next = (choices.indexOf(this.side.value) + 1) % choices.length;
    this.choose(choices[next] ?? null);
  }

  /** Whether an agent is of another side than the one on show, so that its mind and its messages must not be shown. */
  isSecret(agent: number): boolean {
    const side = this.side.value;
    return side !== null && this.playback.match.value?.page.sides?.of(agent) !== side;
  }

  /** Follows each frame. A break, or `--watch`, may pick an agent of another side, and then everything is shown. */
  update(): void {
    const frame = this.playback.frame.value;
    const watched = frame?.watched?.agent;
    if (frame?.piloted === null) this.isPeeking.value = false;
    if (watched !== undefined && watched !== this.lastWatched && this.isSecret(watched)) this.choose(null);
    this.lastWatched = watched;
    // One who hands an agent back goes on watching it, so the view cannot go back to that of its enemy.
    if (this.playedSide !== undefined && this.chosen.value !== null) this.chosen.value = this.playedSide;
  }

  private get playedSide(): number | undefined {
    const piloted = this.playback.frame.value?.piloted;
    return piloted == null ? undefined : this.playback.match.value?.page.sides?.of(piloted);
  }
}
