import { decode } from "@msgpack/msgpack";
import type { Notice, Request } from "../generated/protocol";

const NOTICES_TO_A_RECEIPT = 6;

/** The socket to the server that served this page. */
export class Connection {
  private readonly socket = new WebSocket(`ws://${location.host}/socket`);

  constructor(onNotice: (notice: Notice) => void, onLost: () => void) {
    this.socket.binaryType = "arraybuffer";
    let notices = 0;
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      // The server holds back while too many are unseen, so that a slow page never lags far behind.
      notices += 1;
      if (notices % NOTICES_TO_A_RECEIPT === 0) this.send({ type: "seen", notices });
      onNotice(decode(data) as Notice);
    };
    const pinging = setInterval(() => this.send({ type: "ping" }), 1000);
    this.socket.onclose = () => {
      clearInterval(pinging);
      onLost();
    };
  }

  send(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }
}
