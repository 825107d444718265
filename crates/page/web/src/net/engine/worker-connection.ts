import { decode } from "@msgpack/msgpack";
import type { Notice } from "../../generated/protocol";
import { Connection, type EngineFailure, type Listener } from "../connection";
import type { FromWorker, ToWorker } from "./messages";

/** `site/early.js` begins this download before any other script has come. It fails with the reason. */
declare const engineDownload: Promise<ArrayBuffer>;

const ADVICE = "Check your connection. If it happens again, the site was not copied whole.";

/** Starts the site's engine in a worker, which answers as the server would. */
export function connect(listener: Listener): Connection {
  return new WorkerConnection(listener);
}

class WorkerConnection extends Connection {
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url));
  private hasRun = false;

  constructor(private readonly listener: Listener) {
    super();
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = (event) => {
      // A script that did not come gives a bare event, with no message.
      const message = event.message ?? `The engine's script could not be loaded. ${ADVICE}`;
      this.fail({ hasRun: this.hasRun, message });
    };
    engineDownload.then(
      (packedEngine) => this.post({ packedEngine }),
      (error: Error) => {
        this.fail({ hasRun: false, message: `The engine could not be loaded (${error.message}). ${ADVICE}` });
      },
    );
  }

  close(): void {
    this.worker.onmessage = null;
    this.worker.onerror = null;
    this.worker.terminate();
  }

  /** As with a socket that is not open yet, what is sent before the welcome is dropped. */
  protected write(message: string | Uint8Array<ArrayBuffer>): void {
    if (!this.hasRun) return;
    // A piece is a view of the whole upload, all of which would be copied with it.
    this.post(typeof message === "string" ? message : message.slice());
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if (!(message instanceof Uint8Array)) {
      this.fail(message);
      return;
    }
    this.hasRun = true;
    this.countNotice();
    this.listener.onNotice(decode(message) as Notice);
  }

  private fail(failure: EngineFailure): void {
    this.close();
    this.listener.onLost(failure);
  }
}
