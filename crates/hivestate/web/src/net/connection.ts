import { decode } from "@msgpack/msgpack";
import type { Notice, Request } from "../generated/protocol";

/** The socket to the server that served this page. */
export class Connection {
  private readonly socket = new WebSocket(`ws://${location.host}/socket`);

  constructor(onNotice: (notice: Notice) => void, onLost: () => void) {
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => onNotice(decode(data) as Notice);
    this.socket.onclose = onLost;
  }

  send(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }
}
