import { decode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";
import type { Ending, GamePage, MatchPage } from "../games/game";
import type { Notice, Request } from "../generated/protocol";
import type { Frame } from "../generated/sim";
import type { Choices, GameCard } from "../generated/workshop";
import { type Timed, Timeline } from "../net/timeline";
import type { MessageArcs } from "../stage/message-arcs";

/** The match on show. */
export interface OpenMatch {
  choices: Choices;
  /** The same, but for a recording, whose files may not be on offer here. */
  startable: Choices;
  isRecording: boolean;
  /** How it is played with its settings, in a few sentences. */
  rules: string | null;
  card: GameCard;
  game: GamePage;
  page: MatchPage<unknown, Timed>;
  arcs: MessageArcs;
}

/** The match on show, the frames that have come for it, and how fast it runs. */
export class Playback {
  readonly match = signal<OpenMatch | undefined>();
  /** The frame that was last drawn, which is a little behind the last that came. */
  readonly frame = signal<Frame<unknown> | undefined>();
  readonly paused = signal(false);
  readonly speed = signal(1);
  readonly ending = signal<Ending | undefined>();
  /** Whether the latest frame had nothing that this page can draw. */
  readonly lacksPicture = signal(false);
  timeline = new Timeline();
  /** The server's count of jumps in time, as of the last snapshot. */
  private jumps: number | undefined;

  constructor(private readonly send: (request: Request) => void) {}

  open(match: OpenMatch): void {
    this.match.value = match;
    this.frame.value = undefined;
    this.ending.value = undefined;
    this.lacksPicture.value = false;
    this.timeline = new Timeline();
    this.jumps = undefined;
  }

  /** Queues the snapshot's frame to be drawn, and returns it, unless it cannot be drawn. */
  takeSnapshot(snapshot: Notice & { type: "snapshot" }): Frame<unknown> | undefined {
    const match = this.match.value;
    const frame = decode(snapshot.frame) as Frame<unknown>;
    this.paused.value = snapshot.paused;
    this.speed.value = snapshot.speed;
    if (!match) return undefined;
    const { game, page } = match;
    const hasPicture = game.isView?.(frame.view) ?? frame.view !== null;
    this.lacksPicture.value = !hasPicture;
    if (!hasPicture) {
      if (page.emptyView === undefined) return undefined;
      frame.view = page.emptyView;
    }
    const opensMidway = this.jumps === undefined && frame.tick > 0 && snapshot.paused;
    const hasJumped = this.jumps !== undefined && this.jumps !== snapshot.jumps;
    if (opensMidway || hasJumped) {
      this.timeline = new Timeline();
      page.jump?.(frame.tick);
    }
    this.jumps = snapshot.jumps;
    this.timeline.add(frame, snapshot.events);
    page.predictor?.reconcile(frame, snapshot.played);
    return frame;
  }

  togglePause(): void {
    this.send({ type: "toggle_pause" });
  }

  step(): void {
    this.send({ type: "step" });
  }

  changeSpeed(steps: number): void {
    this.send({ type: "change_speed", steps });
  }
}
