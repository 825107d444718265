import { decode } from "@msgpack/msgpack";
import { signal, untracked } from "@preact/signals";
import { Authoring } from "../brains/authoring";
import { Judge } from "../brains/judge";
import { Lender } from "../brains/lending";
import { Library } from "../brains/library";
import { takeOverDrafts } from "../brains/takeover";
import { Challenges } from "../challenges/challenges";
import { Courses } from "../challenges/courses";
import { withoutFolders } from "../files";
import type { MatchContext } from "../games/game";
import { pageOf } from "../games/registry";
import type { Notice, Request } from "../generated/protocol";
import type { Choices, ToolRequest } from "../generated/workshop";
import { ServerLink } from "../net/server-link";
import { isProbe, probeCard, servesProbe } from "../probe/probe";
import { programName } from "../program-name";
import { Sound } from "../sound";
import { MessageArcs } from "../stage/message-arcs";
import type { Point } from "../stage/shapes";
import type { Stage } from "../stage/stage";
import { Workshop } from "../workshop/workshop";
import { AgentFocus } from "./agent-focus";
import { Arrival } from "./arrival";
import { Dialogs } from "./dialogs";
import { FileOpener } from "./file-opener";
import { Launcher } from "./launcher";
import { Maps, NO_ANSWERS } from "./maps";
import { Membership } from "./membership";
import { Playback } from "./playback";
import { Viewpoint } from "./viewpoint";

/** Joins the parts of the page, and hands each of the server's notices to the part that it is for. */
export class Session {
  readonly link = new ServerLink(
    (notice) => this.receive(notice),
    () => this.membership.chat.takeBackAll(),
  );
  readonly send = (request: Request): void => this.link.send(request);
  private readonly ask = (request: ToolRequest): void => this.send({ type: "workshop", request });
  readonly sound = new Sound();
  readonly playback = new Playback(this.send);
  readonly membership: Membership = new Membership(this.send);
  readonly maps = new Maps((files, purpose, answers) => this.link.upload(files, purpose, answers));
  readonly viewpoint: Viewpoint = new Viewpoint(
    this.send,
    this.playback,
    () => this.launcher.screen.value === "title",
  );
  readonly library = new Library();
  readonly lender = new Lender(this.library, this.ask);
  readonly judge = new Judge(this.ask);
  readonly courses = new Courses(this.ask, (files) => this.link.upload(files, "course", NO_ANSWERS));
  readonly workshop: Workshop;
  readonly authoring: Authoring;
  readonly challenges: Challenges;
  readonly dialogs: Dialogs;
  readonly opener: FileOpener;
  private readonly arrival: Arrival;
  readonly launcher: Launcher;
  readonly focus: AgentFocus;
  /** Whether the page is asking before it drops the match. */
  readonly isLeaving = signal(false);

  constructor(readonly stage: Stage) {
    this.workshop = new Workshop(this.send, stage.workshopOverlay);
    const { playback, workshop, library, lender, judge, courses } = this;
    this.launcher = new Launcher(this.send, playback, workshop, this.membership, this.maps, lender, courses);
    this.authoring = new Authoring(library, lender, judge, this.launcher, playback, workshop);
    this.challenges = new Challenges(
      courses,
      library,
      lender,
      judge,
      this.authoring,
      this.launcher,
      playback,
      workshop,
    );
    takeOverDrafts(library);
    this.focus = new AgentFocus(this.send, this.playback, this.workshop, this.membership, this.viewpoint);
    this.viewpoint.side.subscribe(() => untracked(() => this.clearEffects()));
    this.dialogs = new Dialogs(this.launcher, courses);
    this.opener = new FileOpener(this);
    this.arrival = new Arrival(this);
  }

  /** Pauses at the tick that is drawn, which the workshop is a little ahead of, and asks for a link to it. */
  share(): void {
    this.workshop.shared.value = undefined;
    this.workshop.seek(this.playback.frame.value?.tick ?? 0);
    this.ask({ type: "share" });
    this.dialogs.open("share");
  }

  reconnect(): void {
    this.launcher.trouble.value = undefined;
    this.link.reconnect();
  }

  /** Undoes one thing: playing an agent, then watching one, then the workshop. Then it asks about the match. */
  backOut(): void {
    if (this.focus.isPiloting && this.focus.canTakeOver) this.focus.togglePilot();
    else if (this.playback.frame.value?.watched) this.focus.watch(null);
    else if (this.workshop.isOpen.value) this.workshop.show(false);
    else if (!this.membership.room.value && !isProbe()) this.isLeaving.value = true;
  }

  /** Tells the game of a click at this pixel, if there is ground under it. */
  clickGround(pixel: Point): void {
    const ground = this.stage.camera.groundAt(pixel);
    if (!ground) return;
    const [x, y] = ground;
    const unit = this.playback.match.value?.page.unit ?? 1;
    this.send({ type: "click", at: [x / unit, y / unit] });
  }

  resetCamera(): void {
    this.focus.following.value = this.focus.isPlaying;
    this.stage.camera.reset();
  }

  /** What is still in the air from one view would give things away in the next. */
  private clearEffects(): void {
    this.stage.particles.clear();
    this.stage.anchors.clearFloatingTexts();
    this.playback.match.value?.arcs.clear();
  }

  private receive(notice: Notice): void {
    const { launcher, membership } = this;
    switch (notice.type) {
      case "welcome":
        programName.value = notice.program;
        servesProbe.value = notice.is_probe;
        probeCard.value = undefined;
        launcher.games.value = notice.games;
        this.courses.hasBuiltIn.value = notice.has_course;
        // What an earlier connection was judging has ended with it.
        this.judge.cancel();
        this.workshop.questions.askAgain();
        this.arrival.begin(launcher.cardOf(notice.open), notice.has_opening);
        break;
      case "started":
        this.openMatch(notice);
        break;
      case "snapshot":
        this.takeSnapshot(notice);
        break;
      case "workshop":
        this.workshop.receive(notice.notice);
        this.judge.receive(notice.notice);
        break;
      case "brains":
        this.opener.takeBrains(notice);
        break;
      case "course":
        this.opener.takeCourse(notice);
        break;
      case "remark":
        membership.announce(notice.message);
        break;
      case "map":
        launcher.takeMap(notice);
        break;
      case "question":
        this.maps.question.value = notice.question;
        break;
      case "room":
        membership.receive(notice);
        if (notice.room) launcher.screen.value = "match";
        break;
      case "turned_away":
        if (launcher.screen.value === "match") launcher.showInvitedGame();
        membership.receive(notice);
        break;
      case "chat":
      case "chat_history":
      case "chat_refused":
        membership.receive(notice);
        break;
      case "ended":
        this.playback.ending.value = notice;
        if (launcher.screen.value === "title") launcher.showTitle();
        break;
      case "trouble":
        launcher.noteTrouble(notice.message);
        break;
    }
  }

  private takeSnapshot(snapshot: Notice & { type: "snapshot" }): void {
    probeCard.value = snapshot.probe;
    const frame = this.playback.takeSnapshot(snapshot);
    const match = this.playback.match.value;
    if (!frame || !match) return;
    const isStill = snapshot.paused || frame.over;
    this.workshop.update(frame.tick, snapshot.tools, isStill);
    // While a match runs, the tools of a large brain come with only some of the snapshots.
    if (!snapshot.tools) return;
    this.stage.workshopOverlay.showGhosts(snapshot.tools.comparison?.ghosts ?? [], match.page.unit);
    this.workshop.ground.show(snapshot.tools.inspection, match.page.unit, isStill);
  }

  private openMatch({
    choices,
    scenery,
    rules,
    mind_names: names,
    is_recording: isRecording,
  }: Notice & { type: "started" }): void {
    const card = this.launcher.cardOf(choices.game);
    if (!card) {
      this.launcher.trouble.value = `This match is of the game “${choices.game}”, which is not on offer here.`;
      return;
    }
    const mindNames = names.map((name, side) =>
      this.lender.brainOf(choices.minds[side]) ? name : withoutFolders(name),
    );
    const page = pageOf(card).open(decode(scenery), this.contextFor(choices, mindNames));
    const game = { ...pageOf(card), ...page.words };
    const arcs = new MessageArcs(page.heads, this.stage, page.quietMessages);
    this.stage.show(page.root, page.bounds, page.headroom);
    const isSameGame = card === this.playback.match.value?.card;
    this.workshop.begin(`${choices.game}-${choices.seed}`, isSameGame);
    const startable = isRecording ? card.defaults : choices;
    this.playback.open({ choices, startable, isRecording, rules, card, game, page, arcs });
    this.launcher.noteStarted(isRecording);
    this.focus.following.value = false;
  }

  private contextFor(choices: Choices, mindNames: string[]): MatchContext {
    return {
      choices,
      mindNames,
      particles: this.stage.particles,
      anchors: this.stage.anchors,
      sound: this.sound,
      paused: this.playback.paused,
      ending: this.playback.ending,
      room: this.membership.room,
      viewpoint: this.viewpoint.side,
      watch: (agent) => this.focus.watch(agent),
      reframe: (bounds) => this.stage.frame(bounds),
    };
  }
}
