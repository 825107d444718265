import { decode } from "@msgpack/msgpack";
import { batch, signal } from "@preact/signals";
import type { Vector3 } from "three";
import { Company } from "./company";
import { takeDrops } from "./files";
import type { GamePage, MatchPage } from "./games/game";
import { GAME_PAGES } from "./games/registry";
import type { Choices, GameCard, Notice, Request } from "./generated/protocol";
import type { Forfeit, Frame } from "./generated/sim";
import { Connection, tokenInAddress } from "./net/connection";
import { TICKS_PER_SECOND, type Timed, Timeline } from "./net/timeline";
import { Sound } from "./sound";
import { MessageArcs } from "./stage/message-arcs";
import type { Stage } from "./stage/stage";
import { Workshop } from "./workshop/workshop";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

interface OpenMatch {
  choices: Choices;
  /** The same, but for a recording, whose files may not be on offer here. */
  startable: Choices;
  isRecording: boolean;
  jumps: number | undefined;
  card: GameCard;
  game: GamePage;
  page: MatchPage<unknown, Timed>;
  timeline: Timeline;
  arcs: MessageArcs;
}

/** What the page knows and can ask for. The server decides; this only mirrors it. */
export class Session {
  readonly games = signal<GameCard[]>([]);
  readonly screen = signal<"title" | "match">("title");
  readonly match = signal<OpenMatch | undefined>();
  readonly frame = signal<Frame<unknown> | undefined>();
  readonly paused = signal(false);
  readonly speed = signal(1);
  readonly following = signal(false);
  /** The hash of a match that has ended. */
  readonly hash = signal<string | undefined>();
  /** The bots whose faults ended it. */
  readonly forfeits = signal<Forfeit[]>([]);
  /** Whether a person has had a hand in this match. */
  readonly wasPiloted = signal(false);
  readonly trouble = signal<string | undefined>();
  readonly isLost = signal(false);
  readonly sound = new Sound();
  readonly company = new Company((request) => this.send(request));
  readonly workshop: Workshop;
  /** In a game with seats, whether this page plays or only watches. */
  readonly wantsSeat = signal(true);
  private connection = this.connect();
  private lastAsked: Choices | undefined;

  constructor(readonly stage: Stage) {
    stage.run((seconds) => this.draw(seconds));
    this.workshop = new Workshop((request) => this.send(request), stage.blueprint);
    takeDrops((files) => this.openFiles(files));
    addEventListener("hashchange", () => {
      if (tokenInAddress()) location.reload();
      else if (this.company.invitation()) this.begin(undefined);
    });
  }

  /** Whether players have agents of their own in this game, and cannot borrow a mind's. */
  get isSeated(): boolean {
    return (this.match.value?.card.seats ?? 0) > 0;
  }

  /** Whether this page plays an agent that is its own for the whole match. */
  get isPlaying(): boolean {
    return this.isSeated && this.frame.value?.piloted != null;
  }

  /** A slip of the finger must not end a game that others are playing. */
  get mayRestartByKey(): boolean {
    return this.company.room.value === null || this.frame.value?.over === true;
  }

  get canTakeOver(): boolean {
    return !this.isSeated && (this.match.value?.game.buttons.length ?? 0) > 0;
  }

  send(request: Request): void {
    this.connection.send(request);
  }

  /** A recording, or a level with its tilesets. */
  async openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    this.screen.value = "match";
    this.lastAsked = undefined;
    if (!(await this.connection.upload(files)))
      this.company.announce("The page takes at most 64 MiB at once.");
  }

  reconnect(): void {
    this.isLost.value = false;
    this.trouble.value = undefined;
    this.connection = this.connect();
  }

  /** Starts a match and shows it. */
  play(choices: Choices): void {
    this.screen.value = "match";
    this.start(choices);
  }

  /** The same, but a room that waits in its lobby goes on waiting. */
  choose(choices: Choices): void {
    if (this.company.room.value?.is_in_lobby) this.send({ type: "propose", choices });
    else this.play(choices);
  }

  get canTryAgain(): boolean {
    return this.lastAsked !== undefined;
  }

  /** Asks again for a match that could not start, as after a file has been mended. */
  tryAgain(): void {
    if (this.lastAsked) this.start(this.lastAsked);
  }

  /** Shows the title screen, over a match of this game. */
  showTitle(card = this.match.value?.card ?? this.games.value[0]): void {
    this.company.leave();
    this.workshop.show(false);
    this.wantsSeat.value = true;
    this.screen.value = "title";
    this.send({ type: "speed", speed: 1 });
    if (card) this.start(card.defaults);
  }

  restart(changes?: Partial<Choices>): void {
    if (this.match.value?.isRecording && !changes) {
      this.workshop.seek(0);
      this.send({ type: "pause", paused: false });
    } else if (this.match.value) this.play({ ...this.match.value.startable, ...changes });
  }

  togglePause(): void {
    this.send({ type: "pause", paused: !this.paused.value });
  }

  changeSpeed(steps: number): void {
    const speed = SPEEDS[SPEEDS.indexOf(this.speed.value) + steps];
    if (speed === undefined) return;
    this.speed.value = speed;
    this.send({ type: "speed", speed });
  }

  watch(agent: number | null): void {
    if (this.frame.value?.piloted != null && !(this.isSeated && this.workshop.isOpen.value)) return;
    if (agent === null) this.following.value = false;
    else if (!this.company.room.value) this.workshop.suggest();
    this.send({ type: "watch", agent });
  }

  /** Watches the next or the previous agent. */
  watchAnother(step: 1 | -1): void {
    const count = this.company.room.value
      ? (this.match.value?.card.seats ?? 0)
      : (this.match.value?.page.heads.length ?? 0);
    const current = this.frame.value?.watched?.agent ?? (step > 0 ? -1 : 0);
    if (count > 0) this.watch((current + step + count) % count);
  }

  /** Takes over the watched agent, or the first, or hands it back. */
  togglePilot(): void {
    const frame = this.frame.value;
    if (!frame || !this.canTakeOver) return;
    const agent = frame.piloted === null ? (frame.watched?.agent ?? 0) : null;
    this.send({ type: "take_over", agent });
    if (agent === null) return;
    this.workshop.show(false);
    this.send({ type: "watch", agent });
    this.send({ type: "speed", speed: Math.min(this.speed.value, 1) });
    this.send({ type: "pause", paused: false });
    this.following.value = true;
  }

  toggleFollow(): void {
    if (!this.frame.value?.watched) this.send({ type: "watch", agent: 0 });
    this.following.value = !this.following.value;
  }

  /** Undoes one thing: playing an agent, then watching one, then the workshop, then the match itself. */
  backOut(): void {
    if (this.frame.value?.piloted != null && this.canTakeOver) this.togglePilot();
    else if (this.frame.value?.watched) this.watch(null);
    else if (this.workshop.isOpen.value) this.workshop.show(false);
    else if (!this.company.room.value) this.showTitle();
  }

  /** Tells the game of a click at this pixel, if there is ground under it. */
  clickGround(pixel: [number, number]): void {
    const [ground, unit] = [this.stage.camera.groundAt(pixel), this.match.value?.page.unit ?? 1];
    if (ground) this.send({ type: "click", at: [ground[0] / unit, ground[1] / unit] });
  }

  resetCamera(): void {
    this.following.value = this.isPlaying;
    this.stage.camera.reset();
  }

  private start(choices: Choices): void {
    this.lastAsked = choices;
    this.send({ type: "start", choices, seated: this.screen.value === "match" && this.wantsSeat.value });
  }

  private connect(): Connection {
    return new Connection(
      (notice) => batch(() => this.receive(notice)),
      () => {
        this.isLost.value = true;
      },
    );
  }

  private receive(notice: Notice): void {
    switch (notice.type) {
      case "welcome":
        this.games.value = notice.games;
        if (notice.has_opening && !this.company.invitation()) this.openAsTold();
        else this.begin(notice.games.find((card) => card.defaults.game === notice.open));
        break;
      case "started":
        this.open(notice.choices, decode(notice.scenery), notice.is_recording);
        break;
      case "snapshot":
        this.takeSnapshot(notice);
        break;
      case "workshop":
        this.workshop.receive(notice.notice);
        break;
      case "remark":
        this.company.announce(notice.message);
        break;
      case "room":
      case "chat":
        this.company.receive(notice);
        if (notice.type === "room" && notice.room) this.screen.value = "match";
        break;
      case "ended":
        this.hash.value = notice.hash;
        this.forfeits.value = notice.forfeits;
        if (this.screen.value === "title") this.showTitle();
        break;
      case "trouble":
        this.trouble.value = notice.message;
        break;
    }
  }

  private takeSnapshot({
    events,
    played,
    paused,
    speed,
    jumps,
    bench,
    ...notice
  }: Notice & { type: "snapshot" }): void {
    const [match, frame] = [this.match.value, decode(notice.frame) as Frame<unknown> | Frame<null>];
    this.paused.value = paused;
    this.speed.value = speed;
    // A damaged part of a recording has no picture.
    if (!match || frame.view === null) return;
    if (jumps !== (match.jumps ?? jumps) || (match.jumps === undefined && frame.tick > 0 && paused)) {
      match.timeline = new Timeline();
      match.page.jump?.(frame.tick);
    }
    match.jumps = jumps;
    match.timeline.add(frame, events);
    match.page.predictor?.reconcile(frame, played);
    this.wasPiloted.value ||= frame.piloted !== null || bench?.comparison != null;
    this.workshop.update(frame.tick, bench, paused || frame.over);
    this.stage.blueprint.showGhosts(bench?.comparison?.ghosts ?? [], match.page.unit);
  }

  /** Shows the recording or the tick that the command line named. */
  private openAsTold(): void {
    this.screen.value = "match";
    this.wantsSeat.value = false;
    this.workshop.isOpen.value = false;
    this.workshop.show(true);
    this.send({ type: "open" });
  }

  /** After a lost connection, the match that was showing starts again. */
  private begin(asked: GameCard | undefined): void {
    const isFirst = this.match.value === undefined;
    const invitation = this.company.invitation();
    if (invitation) this.showTitle(this.games.value.find((card) => card.seats > 0));
    else if (!isFirst && this.screen.value === "match") this.restart({});
    else if (isFirst && asked) this.play(asked.defaults);
    else this.showTitle();
    if (invitation) this.company.accept(invitation);
  }

  private open(choices: Choices, scenery: unknown, isRecording: boolean): void {
    const card = this.games.value.find((card) => card.defaults.game === choices.game);
    const game = GAME_PAGES[choices.game];
    if (!card || !game) return;
    const page = game.open(scenery, this);
    const arcs = new MessageArcs(page.heads, this.stage, page.quietMessages);
    this.stage.show(page.root, page.bounds);
    this.workshop.begin(`${choices.game}-${choices.seed}`, card === this.match.value?.card);
    const startable = isRecording ? card.defaults : choices;
    this.match.value = {
      choices,
      startable,
      isRecording,
      card,
      game,
      page,
      arcs,
      timeline: new Timeline(),
      jumps: undefined,
    };
    if (isRecording) this.screen.value = "match";
    this.frame.value = this.hash.value = this.trouble.value = undefined;
    this.following.value = this.wasPiloted.value = false;
    this.forfeits.value = [];
  }

  private draw(seconds: number): void {
    const match = this.match.value;
    const moment = match?.timeline.advance(seconds, this.paused.value ? 0 : this.speed.value);
    if (!match || !moment) return;
    const { watched, piloted } = moment.before;
    this.sound.isHushed = this.screen.value === "title" || this.speed.value > 4;
    batch(() => {
      match.page.draw(moment, seconds);
      for (const event of match.timeline.takeDue()) {
        const isFresh = moment.tick - event.tick < TICKS_PER_SECOND * Math.max(1, this.speed.value / 2);
        if (event.kind !== "message") match.page.show(event, isFresh);
        else if (isFresh) match.arcs.launch(event);
      }
      this.frame.value = moment.before;
    });
    match.arcs.update(seconds);
    const studied = piloted === null || this.workshop.isOpen.value ? watched : null;
    const headOf = (agent: number | null | undefined): Vector3 | undefined => match.page.heads[agent ?? -1];
    this.stage.spotlight.show(headOf(studied?.agent ?? piloted), studied?.insight, match.page.unit);
    this.stage.camera.follow(
      this.following.value || this.isPlaying ? headOf(piloted ?? watched?.agent) : undefined,
    );
    this.stage.blueprint.root.visible = this.workshop.isOpen.value;
    this.workshop.recall();
    this.stage.camera.isTouring = this.screen.value === "title";
  }
}
