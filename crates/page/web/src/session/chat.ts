import { signal } from "@preact/signals";
import type { ChatLine } from "../generated/protocol";
import { recall, remember } from "../storage";

const LINES_KEPT = 30;

export interface ChatMessage extends ChatLine {
  id: number;
  isOwn: boolean;
  /** Where its bubble goes, from 0 at the left to 1 at the right. */
  across: number;
}

/** What is said in a shared room, and what this page is about to say. */
export class Chat {
  readonly history = signal<ChatMessage[]>([]);
  readonly bubbles = signal<ChatMessage[]>([]);
  /** The text in the box. The tab keeps it through a reload. */
  readonly draft = signal(recall("draft-message", "tab") ?? "");
  /** Sent, oldest first, and neither passed on nor refused yet. */
  private unanswered: string[] = [];
  /** The start of the draft, as far as that is messages which came back. */
  private takenBack = "";
  private count = 0;

  constructor(private readonly say: (text: string) => void) {}

  /** In characters, as the server counts them. */
  get draftLength(): number {
    return [...this.draft.value.trim()].length;
  }

  write(text: string): void {
    this.draft.value = text;
    this.keep();
  }

  send(): void {
    const text = this.draft.value.trim();
    if (text !== "") {
      this.unanswered.push(text);
      this.say(text);
    }
    this.takenBack = "";
    this.write("");
  }

  hear(line: ChatLine, ownName: string | undefined): void {
    const said = this.note(line, ownName);
    if (said.isOwn) this.unanswered.shift();
    this.keep();
    this.history.value = [...this.history.value, said].slice(-LINES_KEPT);
    this.bubbles.value = [...this.bubbles.value, said].slice(-LINES_KEPT);
  }

  /** Takes what was said before this page came in. */
  catchUp(lines: ChatLine[], ownName: string | undefined): void {
    this.history.value = lines.map((line) => this.note(line, ownName));
    this.bubbles.value = [];
  }

  /** A refused message goes back into the box: after those refused before it, and ahead of what has been typed since. */
  takeBackOldest(): void {
    this.putBack(this.unanswered.splice(0, 1));
  }

  /** For when no answer can come any more. */
  takeBackAll(): void {
    this.putBack(this.unanswered.splice(0));
  }

  popBubble(id: number): void {
    this.bubbles.value = this.bubbles.value.filter((bubble) => bubble.id !== id);
  }

  private note({ name, seat, text }: ChatLine, ownName: string | undefined): ChatMessage {
    this.count += 1;
    return { id: this.count, name, seat, text, isOwn: name === ownName, across: Math.random() };
  }

  private putBack(texts: string[]): void {
    const draft = this.draft.value;
    const earlier = draft.startsWith(this.takenBack) ? this.takenBack : "";
    this.takenBack = joined([earlier, ...texts]);
    this.write(joined([this.takenBack, draft.slice(earlier.length).trimStart()]));
  }

  private keep(): void {
    remember("draft-message", joined([...this.unanswered, this.draft.value]) || null, "tab");
  }
}

function joined(texts: string[]): string {
  return texts.filter((text) => text !== "").join(" ");
}
