import type { Notice, Request } from "../generated/protocol";
import type { Answers, Purpose } from "../generated/workshop";
import { recall, remember } from "../storage";
import { Unpacker } from "./unpacker";

const NOTICES_TO_A_RECEIPT = 6;
const UPLOAD_PIECE = 1 << 20;
const CHECK_MILLISECONDS = 250;
/** The server answers each ping, so a silence this long means that nothing gets through. */
const STALL_MILLISECONDS = 1000;
/** A busy page reads its messages late. It has had time to by its second look. */
const CHECKS_BEFORE_A_STALL = 2;

export interface Listener {
  onNotice(notice: Notice): void;
  onStall(isStalled: boolean): void;
  onLost(): void;
}

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export function tokenInAddress(): string | undefined {
  return /^#host=(\w+)$/.exec(location.hash)?.[1];
}

/** What lets this page read and write the files on the command line. It is taken out of the address, which may be on show. */
function hostToken(): string {
  const given = tokenInAddress();
  if (given) {
    remember("token", given);
    if (recall("token")) history.replaceState(null, "", location.pathname + location.search);
  }
  return given ?? recall("token") ?? "";
}

/** The socket to the server that served this page. */
export class Connection {
  /** When the server was last heard from, by `Date.now()`, which also counts the time that a device sleeps. */
  heardAt = Date.now();
  private readonly socket = new WebSocket(`ws://${location.host}/socket?token=${hostToken()}`);
  private readonly checking = setInterval(() => this.check(), CHECK_MILLISECONDS);
  private readonly unpacker = new Unpacker();
  private notices = 0;
  /** The oldest ping that has had no answer, and how often the page has looked for one since. */
  private unanswered: { sentAt: number; checks: number } | undefined;
  private isStalled = false;
  /** Keys that were pressed during a stall are stale afterwards, so only the last are sent. */
  private heldControl: Request | undefined;

  constructor(private readonly listener: Listener) {
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.receive(data);
    this.socket.onclose = () => {
      clearInterval(this.checking);
      listener.onLost();
    };
  }

  /** Ends it, with no further word to the listener. */
  close(): void {
    clearInterval(this.checking);
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
  }

  send(request: Request): void {
    if (request.type === "control" && this.isStalled) this.heldControl = request;
    else this.write(JSON.stringify(request));
  }

  upload(files: NamedBytes[], purpose: Purpose, answers: Answers): void {
    const sizes = files.map(({ name, bytes }): [string, number] => [name, bytes.length]);
    this.send({ type: "upload", files: sizes, purpose, answers });
    // Small files share pieces, or a folder of them would count as a flood of messages.
    const totalSize = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
    const all = new Uint8Array(totalSize);
    let filled = 0;
    for (const { bytes } of files) {
      all.set(bytes, filled);
      filled += bytes.length;
    }
    for (let start = 0; start === 0 || start < all.length; start += UPLOAD_PIECE) {
      this.write(all.subarray(start, start + UPLOAD_PIECE));
    }
  }

  private write(message: string | Uint8Array<ArrayBuffer>): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  private receive(data: ArrayBuffer): void {
    this.heardAt = Date.now();
    // The server holds back while too many are unseen, so that a slow page never lags far behind.
    this.notices += 1;
    if (this.notices % NOTICES_TO_A_RECEIPT === 0) this.send({ type: "seen", notices: this.notices });
    const notice = this.unpacker.unpack(new Uint8Array(data));
    if (notice.type === "pong") this.resume();
    else this.listener.onNotice(notice);
  }

  private resume(): void {
    this.unanswered = undefined;
    if (!this.isStalled) return;
    this.isStalled = false;
    if (this.heldControl) this.send(this.heldControl);
    this.heldControl = undefined;
    this.listener.onStall(false);
  }

  /** Sends a ping, or looks how long the last one has gone unanswered. */
  private check(): void {
    if (this.socket.readyState !== WebSocket.OPEN || this.isStalled) return;
    if (!this.unanswered) {
      this.unanswered = { sentAt: Date.now(), checks: 0 };
      this.send({ type: "ping" });
      return;
    }
    // While other notices still come, the answer may only be behind them.
    const isSilent = Date.now() - this.heardAt >= CHECK_MILLISECONDS;
    this.unanswered.checks = isSilent ? this.unanswered.checks + 1 : 0;
    const isOverdue = Date.now() - this.unanswered.sentAt >= STALL_MILLISECONDS;
    if (isOverdue && this.unanswered.checks >= CHECKS_BEFORE_A_STALL) {
      this.isStalled = true;
      this.listener.onStall(true);
    }
  }
}
