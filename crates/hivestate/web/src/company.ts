import { signal } from "@preact/signals";
import type { Choices, Notice, Request, RoomCard } from "./generated/protocol";
import { recall, remember } from "./storage";

const BUBBLE_MILLISECONDS = 5000;
const NOTICE_MILLISECONDS = 4000;

export interface Remark {
  id: number;
  name: string;
  seat: number | null;
  text: string;
  isOwn: boolean;
  /** From 0 to 1 each way. */
  onScreen: [number, number];
}

/** The shared room that this page is in, if any, and what is said there. */
export class Company {
  readonly room = signal<RoomCard | null>(null);
  readonly remarks = signal<Remark[]>([]);
  /** What is being said for a moment, such as why the last request was not granted. */
  readonly notice = signal<string | undefined>();
  /** The code in the dialog for playing with friends, while that is open. */
  readonly dialogCode = signal<string | undefined>();
  /** The last message, until the server has passed it on. If it is declined, the sender gets it back. */
  unconfirmed = "";
  /** The rooms that this very page has been in. */
  private readonly visited = new Set<string>();
  private said = 0;
  private noticeTimer: number | undefined;

  constructor(private readonly send: (request: Request) => void) {}

  get isHost(): boolean {
    const room = this.room.value;
    return room === null || room.members[room.you]?.is_host === true;
  }

  host(choices: Choices, name: string): void {
    remember("name", name);
    this.send({ type: "host", choices, name });
  }

  join(code: string, name: string, spectate: boolean): void {
    if (name) remember("name", name);
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const insists = this.visited.has(code.toUpperCase()) || arrival?.type === "reload";
    this.send({
      type: "join",
      code,
      name,
      spectate,
      insists,
      key: recall(`key.${code.toUpperCase()}`, "tab"),
    });
  }

  /** The code in the page's address. */
  invitation(): string {
    return /^#([a-z]{4})$/i.exec(location.hash)?.[1]?.toUpperCase() ?? "";
  }

  /** A tab that has been in the room goes straight back. Any other is asked for a name. */
  accept(code: string): void {
    if (recall(`key.${code}`, "tab")) this.join(code, "", recall(`seat.${code}`, "tab") === "null");
    else this.dialogCode.value = code;
  }

  leave(): void {
    if (this.room.value) this.send({ type: "leave" });
    this.room.value = null;
    history.replaceState(null, "", location.pathname + location.search);
  }

  say(text: string): void {
    this.unconfirmed = text;
    this.send({ type: "chat", text });
  }

  receive(notice: Notice & { type: "room" | "chat" }): void {
    if (notice.type === "room") this.enter(notice.room);
    else this.hear(notice);
  }

  announce(message: string): void {
    this.notice.value = message;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => {
      this.notice.value = undefined;
    }, NOTICE_MILLISECONDS);
  }

  private enter(room: RoomCard | null): void {
    this.room.value = room;
    if (!room) return;
    this.dialogCode.value = undefined;
    // The key is the tab's and not the browser's, so that two tabs are two players.
    remember(`key.${room.code}`, room.key, "tab");
    remember(`seat.${room.code}`, String(room.members[room.you]?.seat), "tab");
    this.visited.add(room.code);
    history.replaceState(null, "", `#${room.code}`);
  }

  private hear({ name, seat, text }: Notice & { type: "chat" }): void {
    const you = this.room.value?.members[this.room.value.you];
    this.said += 1;
    const isOwn = you?.name === name && you.seat === seat;
    if (isOwn) this.unconfirmed = "";
    const remark: Remark = {
      id: this.said,
      name,
      seat,
      text,
      isOwn,
      onScreen: [Math.random(), Math.random()],
    };
    this.remarks.value = [...this.remarks.value, remark];
    setTimeout(() => {
      this.remarks.value = this.remarks.value.filter((other) => other !== remark);
    }, BUBBLE_MILLISECONDS);
  }
}
