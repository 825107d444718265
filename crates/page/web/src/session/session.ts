import { decode } from "@msgpack/msgpack";
import { signal, untracked } from "@preact/signals";
import { BACKUP_FILE, restoreBackup } from "../brains/archive";
import { Authoring } from "../brains/authoring";
import { Judge } from "../brains/judge";
import { Lender } from "../brains/lending";
import { Library } from "../brains/library";
import { takeOverDrafts } from "../brains/takeover";
import { Challenges } from "../challenges/challenges";
import { Courses } from "../challenges/courses";
import { takeDrops, unzipped } from "../files";
import type { MatchContext } from "../games/game";
import { pageOf } from "../games/registry";
import type { Notice, Request } from "../generated/protocol";
import type { Choices, ToolRequest } from "../generated/workshop";
import { tokenInAddress } from "../net/connection";
import { ServerLink } from "../net/server-link";
import { programName } from "../program-name";
import { Sound } from "../sound";
import { MessageArcs } from "../stage/message-arcs";
import type { Point } from "../stage/shapes";
import type { Stage } from "../stage/stage";
import { Workshop } from "../workshop/workshop";
import { addressAsksForChallenges, forgetFragment, linkInAddress } from "./address";
import { AgentFocus } from "./agent-focus";
import { Launcher } from "./launcher";
import { LARGEST_UPLOAD, Maps, NO_ANSWERS } from "./maps";
import { Membership } from "./membership";
import { Playback } from "./playback";
import { Viewpoint } from "./viewpoint";

export type SessionDialog = "brains" | "challenges" | "share" | "words";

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
  readonly dialog = signal<SessionDialog | undefined>();
  readonly launcher: Launcher;
  readonly focus: AgentFocus;
  /** Whether the page is asking before it drops the match. */
  readonly isLeaving = signal(false);

  constructor(readonly stage: Stage) {
    this.workshop = new Workshop(this.send, stage.workshopOverlay);
    const { playback, workshop, library, lender, judge, courses } = this;
    this.launcher = new Launcher(
      this.send,
      playback,
      workshop,
      this.membership,
      this.maps,
      library,
      lender,
      courses,
    );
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
    takeDrops((files) => this.openFiles(files));
    addEventListener("hashchange", () => {
      const link = linkInAddress();
      if (tokenInAddress()) location.reload();
      else if (this.membership.invitation()) this.launcher.acceptInvitation();
      else if (link) this.followLink(link);
      else this.showChallengesIfAsked();
    });
  }

  openDialog(dialog: SessionDialog): void {
    this.dialog.value = dialog;
    if (dialog === "brains" || dialog === "challenges") this.courses.list();
  }

  closeDialog(): void {
    this.dialog.value = undefined;
    this.launcher.trouble.value = undefined;
  }

  /** Pauses at the tick that is drawn, which the workshop is a little ahead of, and asks for a link to it. */
  share(): void {
    this.workshop.shared.value = undefined;
    this.workshop.seek(this.playback.frame.value?.tick ?? 0);
    this.ask({ type: "share" });
    this.openDialog("share");
  }

  /** Brains, a course, a recording or a map with its tilesets, perhaps in a zip archive. */
  openFiles(given: File[] | Promise<File[]>): Promise<void> {
    return this.launcher.openFiles(async () => {
      const files = await unzipped(await given, LARGEST_UPLOAD);
      const backup = files.find(({ name }) => name.split("/").at(-1) === BACKUP_FILE);
      if (!backup) return files;
      restoreBackup(await backup.text(), this.library, this.courses.passed);
      if (!this.membership.room.value) this.openDialog("brains");
      // A brain beside the backup may have been edited since it was exported.
      const others: File[] = [];
      for (const file of files) {
        if (file !== backup && !this.library.hasText(await file.text())) others.push(file);
      }
      return others.length > 0 ? others : undefined;
    });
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
    else if (!this.membership.room.value) this.isLeaving.value = true;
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

  private followLink(fragment: string): void {
    this.closeDialog();
    this.launcher.openLink(fragment);
  }

  private showChallengesIfAsked(): void {
    if (!addressAsksForChallenges() || this.membership.room.value) return;
    forgetFragment();
    this.openDialog("challenges");
  }

  /** One brain by itself opens in the editor, unless a list or a match is being chosen from. */
  private takeBrains({ brains, are_alone: areAlone }: Notice & { type: "brains" }): void {
    const kept = this.authoring.takeIn(brains);
    const [first] = kept;
    const isChoosing = this.maps.onOffer !== undefined || this.dialog.value === "brains";
    if (areAlone) this.maps.finish();
    if (!areAlone || isChoosing) {
      this.membership.announce(
        kept.length === 1 ? `${first?.name} is among your brains.` : `${kept.length} brains are among yours.`,
      );
    } else if (first && kept.length === 1) {
      this.closeDialog();
      this.authoring.open(first);
    } else {
      this.openDialog("brains");
    }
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
        launcher.games.value = notice.games;
        this.courses.hasBuiltIn.value = notice.has_course;
        // What an earlier connection was judging has ended with it.
        this.judge.cancel();
        launcher.begin(launcher.cardOf(notice.open), notice.has_opening);
        this.showChallengesIfAsked();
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
        this.takeBrains(notice);
        break;
      case "course":
        this.courses.receive(notice);
        if (notice.files) {
          this.maps.finish();
          this.openDialog("challenges");
        }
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
    mind_names: minds,
    is_recording: isRecording,
  }: Notice & { type: "started" }): void {
    const card = this.launcher.cardOf(choices.game);
    if (!card) {
      this.launcher.trouble.value = `This match is of the game “${choices.game}”, which is not on offer here.`;
      return;
    }
    const page = pageOf(card).open(decode(scenery), this.contextFor({ ...choices, minds }));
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

  private contextFor(choices: Choices): MatchContext {
    return {
      choices,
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
