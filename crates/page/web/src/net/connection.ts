import type { Notice, Request } from "../generated/protocol";
import type { Answers, Purpose } from "../generated/workshop";

const NOTICES_TO_A_RECEIPT = 6;
const UPLOAD_PIECE = 1 << 20;

/** Why the site's engine is not running. */
export interface EngineFailure {
  /** One that never started needs the page to be loaded again. One that stopped can be started again. */
  hasRun: boolean;
  message: string;
}

export interface Listener {
  onNotice(notice: Notice): void;
  onStall(isStalled: boolean): void;
  /** A socket gives no reason. */
  onLost(failure?: EngineFailure): void;
}

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export function tokenInAddress(): string | undefined {
  return /^#host=(\w+)$/.exec(location.hash)?.[1];
}

/** The way to the host of this page's workshop: the program's server, or the site's worker. */
export abstract class Connection {
  /** When the host was last heard from, by `Date.now()`, which also counts the time that a device sleeps. */
  heardAt = Date.now();
  private notices = 0;

  /** Ends it, with no further word to the listener. */
  abstract close(): void;

  send(request: Request): void {
    this.write(JSON.stringify(request));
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

  protected abstract write(message: string | Uint8Array<ArrayBuffer>): void;

  /** The host holds back while too many notices are unseen, so that a slow page never lags far behind. */
  protected countNotice(): void {
    this.heardAt = Date.now();
    this.notices += 1;
    if (this.notices % NOTICES_TO_A_RECEIPT === 0) this.send({ type: "seen", notices: this.notices });
  }
}
