import { decode } from "@msgpack/msgpack";
import { batch, signal } from "@preact/signals";
import {
  recallChoices,
  recallShownMatch,
  rememberChoices,
  rememberShownMatch,
  withinOffers,
} from "./choices";
import { takeDrops } from "./files";
import { GAME_PAGES } from "./games/registry";
import type { Choices, GameCard, Notice, Request } from "./generated/protocol";
import type { Frame } from "./generated/sim";
import { type DroppedMap, Maps } from "./maps";
import { Membership } from "./membership";
import { Connection, tokenInAddress } from "./net/connection";
import { Timeline } from "./net/timeline";
import { drawMatch, type OpenMatch } from "./open-match";
import { Sound } from "./sound";
import { MessageArcs } from "./stage/message-arcs";
import type { Stage } from "./stage/stage";
import { Workshop } from "./workshop/workshop";

/** What the server says of a match once it is over. */
type Ending = Notice & { type: "ended" };

/** What the page knows and can ask for. The server decides; this only mirrors it. */
export class Session {
  readonly games = signal<GameCard[]>([]);
  readonly screen = signal<"title" | "match">("title");
  readonly match = signal<OpenMatch | undefined>();
  readonly frame = signal<Frame<unknown> | undefined>();
  readonly paused = signal(false);
  readonly speed = signal(1);
  readonly following = signal(false);
  readonly ending = signal<Ending | undefined>();
  readonly trouble = signal<string | undefined>();
  /** Whether that trouble came of opening files, and not of starting a match. */
  readonly isOpeningFiles = signal(false);
  /** When the server was last heard from, if the connection has closed since. */
  readonly lostAt = signal<number | undefined>();
  readonly isStalled = signal(false);
  /** Whether the page is asking before it drops the match. */
  readonly isLeaving = signal(false);
  readonly sound = new Sound();
  readonly membership = new Membership((request) => this.send(request));
  readonly maps = new Maps((files, purpose, answers) => this.connection.upload(files, purpose, answers));
  readonly workshop: Workshop;
  /** In a game with seats, whether this page plays or only watches. */
  readonly wantsSeat = signal(true);
  private connection = this.connect();
  private lastAsked: Choices | undefined;
  /** Whether the match on show is the one that the command line opened. */
  private isFromCommandLine = false;

  constructor(readonly stage: Stage) {
    stage.run((seconds) => drawMatch(this, seconds));
    this.workshop = new Workshop((request) => this.send(request), stage.workshopOverlay);
    takeDrops((files) => this.openFiles(files));
    addEventListener("hashchange", () => {
      if (tokenInAddress()) location.reload();
      else if (this.membership.invitation()) this.acceptInvitation();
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
    return this.membership.room.value === null || this.frame.value?.over === true;
  }

  get canTakeOver(): boolean {
    return !this.isSeated && (this.match.value?.game.buttons.length ?? 0) > 0;
  }

  send(request: Request): void {
    this.connection.send(request);
  }

  /** A recording, or a level with its tilesets. */
  async openFiles(files: File[] | Promise<File[]>): Promise<void> {
    this.isOpeningFiles.value = true;
    this.trouble.value = undefined;
    this.lastAsked = undefined;
    try {
      await this.maps.open(await files);
    } catch (error) {
      this.trouble.value = error instanceof Error ? error.message : String(error);
    }
  }

  reconnect(): void {
    this.connection.close();
    this.lostAt.value = undefined;
    this.isStalled.value = false;
    this.trouble.value = undefined;
    this.connection = this.connect();
  }

  /** Starts a match and shows it. */
  play(choices: Choices): void {
    this.membership.closeDialog();
    this.screen.value = "match";
    this.start(choices);
  }

  /** Starts a new match of a game, set up as it last was in this tab. */
  playGame(card: GameCard): void {
    this.playAgain({ ...(recallChoices(card) ?? card.defaults), seed: card.defaults.seed });
  }

  /** Starts a match and shows it, but a room that waits in its lobby goes on waiting. */
  choose(choices: Choices): void {
    if (!this.membership.room.value?.is_in_lobby) {
      this.play(choices);
      return;
    }
    this.prepare(choices);
    this.send({ type: "propose", choices });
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
    this.membership.leave();
    this.workshop.show(false);
    this.wantsSeat.value = true;
    this.screen.value = "title";
    rememberShownMatch(null);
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
    this.send({ type: "toggle_pause" });
  }

  changeSpeed(steps: number): void {
    this.send({ type: "change_speed", steps });
  }

  watch(agent: number | null): void {
    if (this.frame.value?.piloted != null && !(this.isSeated && this.workshop.isOpen.value)) return;
    if (agent === null) this.following.value = false;
    else if (!this.membership.room.value) this.workshop.suggest();
    this.send({ type: "watch", agent });
  }

  /** Watches the next or the previous agent. */
  watchAnother(step: 1 | -1): void {
    const count = this.membership.room.value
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

  /** Undoes one thing: playing an agent, then watching one, then the workshop. Then it asks about the match. */
  backOut(): void {
    if (this.frame.value?.piloted != null && this.canTakeOver) this.togglePilot();
    else if (this.frame.value?.watched) this.watch(null);
    else if (this.workshop.isOpen.value) this.workshop.show(false);
    else if (!this.membership.room.value) this.isLeaving.value = true;
  }

  /** Tells the game of a click at this pixel, if there is ground under it. */
  clickGround(pixel: [number, number]): void {
    const ground = this.stage.camera.groundAt(pixel);
    const unit = this.match.value?.page.unit ?? 1;
    if (ground) this.send({ type: "click", at: [ground[0] / unit, ground[1] / unit] });
  }

  resetCamera(): void {
    this.following.value = this.isPlaying;
    this.stage.camera.reset();
  }

  /** Plays earlier choices, as far as this server still offers them. */
  private playAgain(earlier: Choices): void {
    const card = this.cardOf(earlier.game);
    if (!card) return;
    const { choices, gone } = withinOffers(earlier, card, this.maps);
    if (gone.length > 0)
      this.membership.announce(`No longer on offer, so the default plays: ${gone.join(", ")}.`);
    this.play(choices);
  }

  private cardOf(game: string | null | undefined): GameCard | undefined {
    return this.games.value.find((card) => card.defaults.game === game);
  }

  private prepare(choices: Choices): void {
    this.isOpeningFiles.value = false;
    if (this.membership.isHost) this.maps.restore(choices.level);
  }

  private start(choices: Choices): void {
    this.lastAsked = choices;
    this.isFromCommandLine = false;
    this.prepare(choices);
    this.send({ type: "start", choices, seated: this.screen.value === "match" && this.wantsSeat.value });
  }

  private connect(): Connection {
    return new Connection({
      onNotice: (notice) => batch(() => this.receive(notice)),
      onStall: (isStalled) => {
        this.isStalled.value = isStalled;
      },
      onLost: () => {
        this.lostAt.value = this.connection.heardAt;
        this.membership.chat.takeBackAll();
      },
    });
  }

  private receive(notice: Notice): void {
    switch (notice.type) {
      case "welcome":
        this.games.value = notice.games;
        this.begin(this.cardOf(notice.open), notice.has_opening);
        break;
      case "started":
        this.open(notice);
        break;
      case "snapshot":
        this.takeSnapshot(notice);
        break;
      case "workshop":
        this.workshop.receive(notice.notice);
        break;
      case "remark":
        this.membership.announce(notice.message);
        break;
      case "map":
        this.takeMap(notice);
        break;
      case "question":
        this.maps.question.value = notice.question;
        break;
      case "room":
        this.membership.receive(notice);
        if (notice.room) this.screen.value = "match";
        break;
      case "turned_away":
        if (this.screen.value === "match") this.showInvitedGame();
        this.membership.receive(notice);
        break;
      case "chat":
      case "chat_history":
      case "chat_refused":
        this.membership.receive(notice);
        break;
      case "ended":
        this.ending.value = notice;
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
    const match = this.match.value;
    const frame = decode(notice.frame) as Frame<unknown> | Frame<null>;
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
    this.workshop.update(frame.tick, bench, paused || frame.over);
    this.stage.workshopOverlay.showGhosts(bench?.comparison?.ghosts ?? [], match.page.unit);
  }

  /** Shows the recording or the tick that the command line named. */
  private openFromCommandLine(): void {
    this.screen.value = "match";
    this.wantsSeat.value = false;
    this.workshop.isOpen.value = false;
    this.workshop.show(true);
    this.isFromCommandLine = true;
    this.send({ type: "open" });
  }

  /** Decides what a new connection shows first. After a reload or a lost connection, that is the match that was showing. */
  private begin(asked: GameCard | undefined, hasOpening: boolean): void {
    const match = this.match.value;
    const shown = recallShownMatch();
    const earlierCard = this.cardOf(shown?.game);
    const earlier = earlierCard && recallChoices(earlierCard);
    // Whatever room the last connection was in, this one is in none.
    this.membership.receive({ type: "room", room: null });
    if (this.membership.invitation()) {
      this.acceptInvitation();
    } else if (shown && earlier) {
      this.wantsSeat.value = shown.wantsSeat;
      this.playAgain(earlier);
    } else if (hasOpening) {
      this.openFromCommandLine();
    } else if (match && this.screen.value === "match") {
      this.playAgain(match.startable);
    } else if (!match && asked) {
      this.play(asked.defaults);
    } else {
      this.showTitle();
    }
  }

  /** A tab that has a place in the room goes straight back. Any other is asked for a name. */
  private acceptInvitation(): void {
    const code = this.membership.invitation();
    if (this.membership.room.value?.code === code) return;
    this.membership.leave();
    if (this.membership.hasPlaceIn(code)) {
      this.workshop.show(false);
      this.screen.value = "match";
      this.membership.rejoin(code);
    } else {
      this.showInvitedGame();
      this.membership.dialogCode.value = code;
    }
  }

  private showInvitedGame(): void {
    this.showTitle(this.games.value.find((card) => card.seats > 0));
  }

  private takeMap(map: DroppedMap): void {
    const isPlayed = this.maps.onOffer === undefined;
    if (!this.maps.keep(map)) {
      this.membership.announce(
        `${map.name} is too large for the browser to keep. Open it again after a reload.`,
      );
    }
    if (isPlayed) {
      this.isFromCommandLine = false;
      this.screen.value = "match";
      this.rememberMatch();
    }
  }

  private rememberMatch(): void {
    const match = this.match.value;
    if (!match || this.screen.value === "title" || this.membership.room.value) return;
    // A recording, or a tick that the command line named, is not the tab's to start again.
    if (match.isRecording || this.isFromCommandLine) {
      rememberShownMatch(null);
      return;
    }
    rememberChoices(match.card, match.choices);
    rememberShownMatch({ game: match.choices.game, wantsSeat: this.wantsSeat.value });
  }

  private open({ choices, scenery, rules, is_recording: isRecording }: Notice & { type: "started" }): void {
    const card = this.cardOf(choices.game);
    const game = GAME_PAGES[choices.game];
    if (!card || !game) return;
    const page = game.open(decode(scenery), this);
    const arcs = new MessageArcs(page.heads, this.stage, page.quietMessages);
    this.stage.show(page.root, page.bounds);
    this.workshop.begin(`${choices.game}-${choices.seed}`, card === this.match.value?.card);
    const startable = isRecording ? card.defaults : choices;
    this.match.value = {
      choices,
      startable,
      isRecording,
      rules,
      card,
      game,
      page,
      arcs,
      timeline: new Timeline(),
      jumps: undefined,
    };
    if (isRecording) {
      this.screen.value = "match";
      this.maps.finish();
    }
    this.rememberMatch();
    this.frame.value = undefined;
    this.ending.value = undefined;
    this.trouble.value = undefined;
    this.following.value = false;
  }
}
