import { signal } from "@preact/signals";
import type { Notice, Request, RoomCard } from "../generated/protocol";
import type { Choices } from "../generated/workshop";
import { recall, remember } from "../storage";
import { forgetFragment } from "./address";
import { Chat } from "./chat";

/** A notice stays for this long, and a long one for as long as it takes to read. */
const NOTICE_MILLISECONDS = 4000;
const MILLISECONDS_A_LETTER = 70;

export type RoomNotice = Notice & {
  type: "room" | "turned_away" | "chat" | "chat_history" | "chat_refused";
};

/** The code in an invitation's link, or else the text as it is. */
export function roomCode(text: string): string {
  const codeInLink = /#([a-z]{4})\b(?!=)/i.exec(text)?.[1];
  return (codeInLink ?? text.trim()).toUpperCase();
}

/** This page's place in a shared room, if it has one. */
export class Membership {
  readonly room = signal<RoomCard | null>(null);
  readonly chat = new Chat((text) => this.send({ type: "chat", text }));
  /** Whether anybody else has been in this room with this page. */
  readonly hasHadCompany = signal(false);
  /** What is being said for a moment, such as why the last request was not granted. */
  readonly notice = signal<string | undefined>();
  /** The code in the dialog for playing with friends, while that is open. */
  readonly dialogCode = signal<string | undefined>();
  /** Why that dialog's last request was not granted. */
  readonly refusal = signal<string | undefined>();
  /** The rooms that this very page has been in. */
  private readonly visited = new Set<string>();
  private noticeTimer: number | undefined;

  constructor(private readonly send: (request: Request) => void) {}

  get isHost(): boolean {
    const room = this.room.value;
    return room === null || room.members[room.you]?.is_host === true;
  }

  host(choices: Choices, name: string): void {
    remember("name", name);
    this.refusal.value = undefined;
    this.send({ type: "host", choices, name });
  }

  join(code: string, name: string, spectate: boolean): void {
    if (name) remember("name", name);
    this.refusal.value = undefined;
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const insists = this.visited.has(code) || arrival?.type === "reload";
    this.send({ type: "join", code, name, spectate, insists, key: recall(`key.${code}`, "tab") });
  }

  /** The code in the page's address. */
  invitation(): string {
    return /^#([a-z]{4})$/i.exec(location.hash)?.[1]?.toUpperCase() ?? "";
  }

  /** Whether this tab has a place in a room, to which it can go straight back. */
  hasPlaceIn(code: string): boolean {
    return recall(`key.${code}`, "tab") !== null;
  }

  rejoin(code: string): void {
    this.join(code, "", recall(`seat.${code}`, "tab") === "null");
  }

  closeDialog(): void {
    this.dialogCode.value = undefined;
    this.refusal.value = undefined;
    if (!this.room.value) this.forgetInvitation();
  }

  /** Says goodbye to the room, if there is one. An invitation that has not been taken up stays in the address. */
  leave(): void {
    const room = this.room.value;
    if (!room) return;
    this.send({ type: "leave" });
    remember(`key.${room.code}`, null, "tab");
    this.enter(null);
    if (this.invitation() === room.code) this.forgetInvitation();
  }

  receive(notice: RoomNotice): void {
    const room = this.room.value;
    const ownName = room?.members[room.you]?.name;
    switch (notice.type) {
      case "room":
        this.enter(notice.room);
        break;
      case "turned_away":
        this.dialogCode.value ??= this.invitation();
        this.refusal.value = notice.message;
        break;
      case "chat":
        this.chat.hear(notice, ownName);
        break;
      case "chat_history":
        this.chat.catchUp(notice.lines, ownName);
        break;
      case "chat_refused":
        this.chat.takeBackOldest();
        this.announce(`${notice.message} Your message is back in the box.`);
        break;
    }
  }

  announce(message: string): void {
    this.notice.value = message;
    clearTimeout(this.noticeTimer);
    const milliseconds = Math.max(NOTICE_MILLISECONDS, message.length * MILLISECONDS_A_LETTER);
    this.noticeTimer = setTimeout(() => {
      this.notice.value = undefined;
    }, milliseconds);
  }

  private forgetInvitation(): void {
    if (this.invitation()) forgetFragment();
  }

  private enter(room: RoomCard | null): void {
    if (room?.code !== this.room.value?.code) {
      this.hasHadCompany.value = false;
      this.chat.takeBackAll();
    }
    this.room.value = room;
    if (!room) return;
    if (room.members.length > 1) this.hasHadCompany.value = true;
    this.closeDialog();
    // The key is the tab's and not the browser's, so that two tabs are two players.
    remember(`key.${room.code}`, room.key, "tab");
    remember(`seat.${room.code}`, String(room.members[room.you]?.seat), "tab");
    this.visited.add(room.code);
    history.replaceState(null, "", `#${room.code}`);
  }
}
