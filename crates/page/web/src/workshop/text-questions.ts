import type { ReadonlySignal } from "@preact/signals";
import { fits } from "../brains/lending";
import type { EditorAnswer, EditorQuestion, Mark, ToolNotice, ToolRequest } from "../generated/workshop";

type Question = ToolRequest & { type: "check" | "analyse" };
type Reply = ToolNotice & { type: "checked" | "analysed" };

/** What the editor has asked the engine about its text, and still waits for. */
export class TextQuestions {
  private asked = 0;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  /** The newest question of each kind. */
  private readonly newest = new Map<string, Question>();

  constructor(
    private readonly side: ReadonlySignal<number>,
    private readonly send: (request: ToolRequest) => void,
  ) {}

  async check(game: string, text: string): Promise<Mark[]> {
    const reply = await this.ask({ type: "check", ...this.about(game, text) });
    return reply.type === "checked" ? reply.findings : [];
  }

  async analyse(game: string, text: string, question: EditorQuestion): Promise<EditorAnswer | null> {
    if (!fits(text)) return null;
    const reply = await this.ask({ type: "analyse", ...this.about(game, text), question });
    return reply.type === "analysed" ? reply.answer : null;
  }

  receive(reply: Reply): void {
    this.waiting.get(reply.number)?.(reply);
    this.waiting.delete(reply.number);
  }

  /** For a new connection, since the old one may have ended before it answered. */
  askAgain(): void {
    for (const question of this.newest.values()) {
      if (this.waiting.has(question.number)) this.send(question);
    }
  }

  private about(game: string, text: string): { game: string; text: string; number: number; side: number } {
    this.asked += 1;
    return { game, text, number: this.asked, side: this.side.value };
  }

  private ask(question: Question): Promise<Reply> {
    this.newest.set(question.type === "check" ? question.type : question.question.type, question);
    this.send(question);
    return new Promise((resolve) => this.waiting.set(question.number, resolve));
  }
}
