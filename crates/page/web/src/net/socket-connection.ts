import type { Request } from "../generated/protocol";
import { recall, remember } from "../storage";
import { Connection, type Listener, tokenInAddress } from "./connection";
import { Unpacker } from "./unpacker";

const CHECK_MILLISECONDS = 250;
/** The server answers each ping, so a silence this long means that nothing gets through. */
const STALL_MILLISECONDS = 1000;
/** A busy page reads its messages late. It has had time to by its second look. */
const CHECKS_BEFORE_A_STALL = 2;

/** What lets this page read and write the files on the command line. It is taken out of the address, which may be on show. */
function hostToken(): string {
  const given = tokenInAddress();
  if (given) {
    remember("token", given);
    if (recall("token")) history.replaceState(null, "", location.pathname + location.search);
  }
  return given ?? recall("token") ?? "";
}

/** Opens a socket to the server that served this page. */
export function connect(listener: Listener): Connection {
  return new SocketConnection(listener);
}

class SocketConnection extends Connection {
  private readonly socket = new WebSocket(`ws://${location.host}/socket?token=${hostToken()}`);
  private readonly checking = setInterval(() => this.check(), CHECK_MILLISECONDS);
  private readonly unpacker = new Unpacker();
  /** The oldest ping that has had no answer, and how often the page has looked for one since. */
  private unanswered: { sentAt: number; checks: number } | undefined;
  private isStalled = false;
  /** Keys that were pressed during a stall are stale afterwards, so only the last are sent. */
  private heldControl: Request | undefined;

  constructor(private readonly listener: Listener) {
    super();
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.receive(data);
    this.socket.onclose = () => {
      clearInterval(this.checking);
      listener.onLost();
    };
  }

  close(): void {
    clearInterval(this.checking);
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
  }

  override send(request: Request): void {
    if (request.type === "control" && this.isStalled) this.heldControl = request;
    else super.send(request);
  }

  protected write(message: string | Uint8Array<ArrayBuffer>): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  private receive(data: ArrayBuffer): void {
    this.countNotice();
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
