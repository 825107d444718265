import type { Notice, Request } from "../generated/protocol";
import { recall, remember } from "../storage";
import { Unpacker } from "./unpacker";

const NOTICES_TO_A_RECEIPT = 6;
const UPLOAD_PIECE = 1 << 20;
const LARGEST_UPLOAD = 64 << 20;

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
  private readonly socket = new WebSocket(`ws://${location.host}/socket?token=${hostToken()}`);

  constructor(onNotice: (notice: Notice) => void, onLost: () => void) {
    this.socket.binaryType = "arraybuffer";
    const unpacker = new Unpacker();
    let notices = 0;
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      // The server holds back while too many are unseen, so that a slow page never lags far behind.
      notices += 1;
      if (notices % NOTICES_TO_A_RECEIPT === 0) this.send({ type: "seen", notices });
      onNotice(unpacker.unpack(new Uint8Array(data)));
    };
    const pinging = setInterval(() => this.send({ type: "ping" }), 1000);
    this.socket.onclose = () => {
      clearInterval(pinging);
      onLost();
    };
  }

  /** Sends files for the server to open, unless they are too large. */
  async upload(files: File[]): Promise<boolean> {
    const all = new Blob(files);
    if (all.size > LARGEST_UPLOAD) return false;
    const bytes = new Uint8Array(await all.arrayBuffer());
    this.send({ type: "upload", files: files.map(({ name, size }) => [name, size]) });
    for (let start = 0; start === 0 || start < bytes.length; start += UPLOAD_PIECE) {
      this.send(bytes.subarray(start, start + UPLOAD_PIECE));
    }
    return true;
  }

  send(request: Request | Uint8Array<ArrayBuffer>): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(request instanceof Uint8Array ? request : JSON.stringify(request));
  }
}
