import { signal } from "@preact/signals";
import type { JudgeRequest, Report, ToolNotice, ToolRequest } from "../generated/workshop";

export interface Judgement {
  /** What it is about, so that it is shown only there. */
  subject: string;
  state: "playing" | "done" | "cancelled";
  report?: Report;
  error?: string;
}

/** The comparison, the ladder or the challenge that the workshop is playing in the background, or has last played. */
export class Judge {
  readonly latest = signal<Judgement | undefined>();
  private number = 0;
  private onDone: ((report: Report) => void) | undefined;

  constructor(private readonly ask: (request: ToolRequest) => void) {}

  about(subject: string): Judgement | undefined {
    return this.latest.value?.subject === subject ? this.latest.value : undefined;
  }

  begin(subject: string, request: JudgeRequest, onDone?: (report: Report) => void): void {
    this.number += 1;
    this.onDone = onDone;
    this.latest.value = { subject, state: "playing" };
    this.ask({ type: "judge", request, number: this.number });
  }

  cancel(): void {
    const latest = this.latest.value;
    if (latest?.state !== "playing") return;
    this.number += 1;
    this.latest.value = { ...latest, state: "cancelled" };
    this.ask({ type: "judge", request: null, number: this.number });
  }

  /** For when what it was about has changed. */
  forget(): void {
    this.cancel();
    this.latest.value = undefined;
  }

  receive(notice: ToolNotice): void {
    const latest = this.latest.value;
    if (!latest || !("number" in notice) || notice.number !== this.number) return;
    if (notice.type === "not_judged")
      this.latest.value = { subject: latest.subject, state: "done", error: notice.message };
    if (notice.type !== "judged") return;
    const isDone = notice.report.standing !== "pending";
    this.latest.value = { ...latest, state: isDone ? "done" : "playing", report: notice.report };
    if (isDone) this.onDone?.(notice.report);
  }
}
