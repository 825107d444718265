import { signal } from "@preact/signals";
import type { Request } from "../generated/protocol";
import type { Workshop } from "../workshop/workshop";
import type { Membership } from "./membership";
import type { Playback } from "./playback";
import type { Viewpoint } from "./viewpoint";

/** Which agent this page watches, follows with the camera, or plays. */
export class AgentFocus {
  readonly following = signal(false);

  constructor(
    private readonly send: (request: Request) => void,
    private readonly playback: Playback,
    private readonly workshop: Workshop,
    private readonly membership: Membership,
    private readonly viewpoint: Viewpoint,
  ) {}

  /** Whether players have agents of their own in this game, and cannot borrow a mind's. */
  get isSeated(): boolean {
    return (this.playback.match.value?.card.seats ?? 0) > 0;
  }

  get isPiloting(): boolean {
    return this.playback.frame.value?.piloted != null;
  }

  /** Whether this page plays an agent that is its own for the whole match. */
  get isPlaying(): boolean {
    return this.isSeated && this.isPiloting;
  }

  get canTakeOver(): boolean {
    return !this.isSeated && this.playback.match.value?.game.buttons !== undefined;
  }

  watch(agent: number | null): void {
    const isStudyingOwnGame = this.isSeated && this.workshop.isOpen.value;
    if (this.isPiloting && !isStudyingOwnGame) return;
    if (agent !== null && this.viewpoint.isSecret(agent)) {
      this.membership.announce("Switch the view to watch an agent of the other side.");
      return;
    }
    if (agent === null) this.following.value = false;
    else if (!this.membership.room.value) this.workshop.suggest();
    this.send({ type: "watch", agent });
  }

  /** Watches the next or the previous agent. In a shared room, only players can be watched in this way. */
  watchAnother(step: 1 | -1): void {
    const match = this.playback.match.value;
    if (!match) return;
    const count = this.membership.room.value ? match.card.seats : match.page.heads.length;
    const current = this.playback.frame.value?.watched?.agent ?? (step > 0 ? -1 : 0);
    const inTurn = Array.from(
      { length: count },
      (_, skipped) => (current + step * (skipped + 1) + 2 * count) % count,
    );
    const next = inTurn.find((agent) => !this.viewpoint.isSecret(agent));
    if (next !== undefined) this.watch(next);
  }

  /** Takes over the watched agent, or the first, or hands it back. */
  togglePilot(): void {
    const frame = this.playback.frame.value;
    if (!frame || !this.canTakeOver) return;
    const agent = frame.piloted === null ? (frame.watched?.agent ?? this.firstAgent) : null;
    this.send({ type: "take_over", agent });
    if (agent === null) return;
    this.workshop.show(false);
    this.send({ type: "watch", agent });
    this.send({ type: "speed", speed: Math.min(this.playback.speed.value, 1) });
    this.send({ type: "pause", paused: false });
    this.following.value = true;
  }

  toggleFollow(): void {
    if (!this.playback.frame.value?.watched) this.send({ type: "watch", agent: this.firstAgent });
    this.following.value = !this.following.value;
  }

  /** The first of the side whose view is on show. */
  private get firstAgent(): number {
    const heads = this.playback.match.value?.page.heads ?? [];
    return Math.max(
      0,
      heads.findIndex((_, agent) => !this.viewpoint.isSecret(agent)),
    );
  }
}
