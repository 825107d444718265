import { batch, signal } from "@preact/signals";
import { download } from "../files";
import type { Explanation } from "../generated/brain";
import type { Request } from "../generated/protocol";
import type { TimelineEntry } from "../generated/sim";
import type { MindCard, ToolNotice, ToolRequest, ToolState } from "../generated/workshop";
import { isProbe, triedText } from "../probe/probe";
import type { WorkshopOverlay } from "../stage/workshop-overlay";
import { Breaks } from "./breaks";
import { Drafts } from "./draft";
import { Ground } from "./ground";
import { TextQuestions } from "./text-questions";
import { TreeView } from "./trees/tree-view";

/** While the match runs, text that changed on every tick could not be read. */
const REFRESH_MILLISECONDS = 150;
const TIMELINE_MILLISECONDS = 400;
const MOST_ENTRIES = 200_000;

export type Tab = "Task" | "Why" | "Diagram" | "Senses" | "Edit" | "Test" | "Compare";

/** The texts that a brain may have at once: in the editor, in play, behind the inspected think, and in its file. */
export type Version = "draft" | "running" | "explained" | "saved";

/** What the workshop shows, and what it can ask for. */
export class Workshop {
  readonly isOpen = signal(false);
  readonly tab = signal<Tab>("Why");
  readonly minds = signal<MindCard[]>([]);
  /** The side whose brain is on show. */
  readonly side = signal(0);
  readonly status = signal<ToolState | undefined>();
  readonly entries = signal<TimelineEntry[]>([]);
  readonly breaks = new Breaks((request) => this.ask(request));
  readonly treeView = new TreeView();
  readonly ground: Ground;
  readonly drafts = new Drafts();
  /** The text for the editor to show, and a line in it to go to. */
  readonly version = signal<Version>("draft");
  readonly wantedLine = signal<number | undefined>();
  /** The link that was last asked for, or why there is none. */
  readonly shared = signal<(ToolNotice & { type: "link" | "no_link" }) | undefined>();
  /** Once it has been closed, a click on an agent no longer opens it. */
  private wasDismissed = false;
  /** The tick that the server is at, which the picture may trail. */
  private now = 0;
  private refreshedAt = 0;
  private inspected: number | undefined;
  private timelineReceived = { edition: -1, end: -1, askedAt: 0 };
  private recordingName = "match";
  private applied: { side: number; text: string } | undefined;
  /** The side to show once the match that was asked for has begun. */
  private wantedSide: number | undefined;
  private wantsComparison = false;
  readonly questions = new TextQuestions(this.side, (request) => this.ask(request));

  constructor(
    private readonly send: (request: Request) => void,
    private readonly workshopOverlay: WorkshopOverlay,
  ) {
    this.ground = new Ground(workshopOverlay.places);
  }

  show(isOpen: boolean): void {
    if (isOpen !== this.isOpen.value) this.ask({ type: "show", is_open: isOpen });
    this.isOpen.value = isOpen;
  }

  toggle(): void {
    this.wasDismissed = this.isOpen.value;
    this.show(!this.isOpen.value);
  }

  /** Opens it where there is room, unless it is not wanted. */
  suggest(): void {
    if (!this.wasDismissed && innerWidth >= 900) this.show(true);
  }

  /** Opens it on a tab, for a match that is about to begin. */
  showOnNextMatch(tab: Tab, side: number): void {
    this.show(true);
    this.showTab(tab);
    this.wantedSide = side;
  }

  get awaitsMatch(): boolean {
    return this.wantedSide !== undefined;
  }

  /** For a new match. */
  begin(name: string, isSameGame: boolean): void {
    this.recordingName = name;
    this.timelineReceived = { edition: -1, end: -1, askedAt: 0 };
    this.entries.value = [];
    this.status.value = undefined;
    this.inspected = undefined;
    this.workshopOverlay.showMesh([]);
    this.ground.clear();
    if (this.tab.value === "Compare") this.tab.value = "Why";
    this.version.value = "draft";
    if (!isSameGame) {
      this.side.value = 0;
      this.minds.value = [];
    }
    this.side.value = this.wantedSide ?? this.side.value;
    this.wantedSide = undefined;
    // The room may be a new one, as after a lost connection.
    if (this.isOpen.value) this.ask({ type: "show", is_open: true });
    this.breaks.begin(isSameGame);
  }

  seek(tick: number): void {
    this.now = Math.max(0, Math.round(tick));
    this.ask({ type: "seek", tick: this.now });
  }

  stepBack(): void {
    this.seek(this.now - 1);
  }

  showTab(tab: Tab): void {
    batch(() => {
      this.tab.value = tab;
      this.version.value = "draft";
    });
  }

  showSide(side: number): void {
    batch(() => {
      this.side.value = side;
      this.version.value = "draft";
    });
  }

  /** Shows a version of a side's brain in the Edit tab. A line's number is right only in the text that it is from. */
  edit(side: number, version: Version, line?: number): void {
    batch(() => {
      this.side.value = side;
      this.version.value = version;
      this.wantedLine.value = line;
      this.tab.value = "Edit";
    });
  }

  /** The text behind the inspected think, if it is of the side on show and an edit has replaced it since. */
  replacedBrain(): string | undefined {
    const status = this.status.value;
    return status?.inspection?.side === this.side.value ? (status.replaced_brain ?? undefined) : undefined;
  }

  /** The inspected think, if it is of this very text, on the side that is on show. */
  thinkOf(text: string): Explanation | undefined {
    const inspection = this.status.value?.inspection;
    const explained = this.replacedBrain() ?? this.minds.value[this.side.value]?.brain?.running;
    const isOfText = inspection?.side === this.side.value && explained === text;
    return isOfText ? (inspection.explanation ?? undefined) : undefined;
  }

  /** If the server takes it, the comparison is shown and the match plays on. */
  apply(side: number, text: string): void {
    this.ask({ type: "apply", side, text });
    // A probe's game has no comparison, and plays on by itself.
    if (isProbe()) return;
    this.applied = { side, text };
    this.resumeIfApplied();
  }

  private resumeIfApplied(): void {
    if (!this.applied || this.minds.value[this.applied.side]?.brain?.running !== this.applied.text) return;
    this.applied = undefined;
    this.wantsComparison = true;
    this.send({ type: "pause", paused: false });
  }

  ask(request: ToolRequest): void {
    if (request.type === "try" || request.type === "apply" || request.type === "save")
      triedText.value = request.text;
    this.send({ type: "workshop", request });
  }

  receive(notice: ToolNotice): void {
    switch (notice.type) {
      case "minds":
        this.minds.value = notice.minds;
        for (const { brain } of notice.minds) {
          if (brain) this.drafts.find(brain.id)?.follow(brain.saved);
        }
        this.resumeIfApplied();
        break;
      case "saved":
        this.drafts.find(notice.id)?.noteSaved(notice.text);
        break;
      case "mesh":
        this.workshopOverlay.showMesh(notice.triangles);
        break;
      case "recalled": {
        const followsOn =
          notice.edition === this.timelineReceived.edition && notice.after === this.timelineReceived.end;
        if (notice.after > 0 && !followsOn) break;
        const earlier = notice.after > 0 ? this.entries.value : [];
        this.entries.value = [...earlier, ...notice.entries].slice(-MOST_ENTRIES);
        this.timelineReceived = { ...this.timelineReceived, edition: notice.edition, end: notice.end };
        break;
      }
      case "checked":
      case "analysed":
        this.questions.receive(notice);
        break;
      case "link":
      case "no_link":
        this.shared.value = notice;
        break;
      case "recording":
        download(`${this.recordingName}.recording`, notice.bytes);
        break;
    }
  }

  /** Takes the workshop's part of a snapshot. */
  update(tick: number, status: ToolState | null, isStill: boolean): void {
    this.now = tick;
    if (!status || (!isStill && performance.now() < this.refreshedAt + REFRESH_MILLISECONDS)) return;
    this.refreshedAt = performance.now();
    this.status.value = status;
    this.breaks.place(status.node_breaks);
    if (status.inspection?.side != null && status.inspection.agent !== this.inspected) {
      this.inspected = status.inspection.agent;
      this.side.value = status.inspection.side;
    }
    if (status.comparison && this.wantsComparison) this.tab.value = "Compare";
    this.wantsComparison = false;
    if (!status.comparison && this.tab.value === "Compare") this.tab.value = "Why";
  }

  /** Asks for the part of the timeline that it lacks. It is called for each frame. */
  requestTimeline(): void {
    const status = this.status.peek();
    const { edition, end, askedAt } = this.timelineReceived;
    const isBehind = status && (status.edition !== edition || status.end > end);
    if (!this.isOpen.peek() || !isBehind || performance.now() < askedAt + TIMELINE_MILLISECONDS) return;
    this.timelineReceived.askedAt = performance.now();
    this.ask({ type: "recall", after: status.edition === edition ? end : 0 });
  }
}
