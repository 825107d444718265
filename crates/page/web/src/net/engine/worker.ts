/** The site's worker. It runs `crates/site`, which is the workshop as WebAssembly, off the page's thread. */

import instantiate, { Engine, play, reportPanicsTo, verify } from "engine-bindings";
import { XzReadableStream } from "xz-decompress";
import { keepBeat } from "./beats";
import type { FromWorker, ToWorker } from "./messages";

/** There is none before it has started, nor after a fault, which leaves its memory in an unknown state. */
let engine: Engine | undefined;
let panicMessage: string | undefined;

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (typeof data === "string") withEngine((running) => running.readText(data));
  else if (data instanceof Uint8Array) withEngine((running) => running.readBytes(data));
  else start(data.packedEngine).catch(reportFailedStart);
};

function reportFailedStart(error: Error): void {
  post({ hasRun: false, message: panicMessage ?? error.message });
}

async function start(packedEngine: ArrayBuffer): Promise<void> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser is too old, or has WebAssembly turned off. Try another browser.");
  }
  const module = await unpack(packedEngine);
  await instantiate({ module_or_path: module }).catch((error: Error) => {
    throw new Error(`This browser cannot run the engine (${error.message}). Try a newer one.`);
  });
  reportPanicsTo({
    onPanic(message) {
      panicMessage = message;
    },
  });
  // The tests and the benchmark call these, to hold this very engine to the native one.
  Object.assign(globalThis, { headless: { play, verify } });
  const [entropy = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  engine = new Engine(entropy);
  keepBeat((deadline) => withEngine((running) => running.beat(deadline)));
}

/** The file is packed in advance, since a plain host may not compress it, and xz makes it over a quarter smaller than gzip. */
async function unpack(packed: ArrayBuffer): Promise<ArrayBuffer> {
  const plain = new XzReadableStream(new Blob([packed]).stream());
  return await new Response(plain).arrayBuffer().catch(() => {
    throw new Error("The engine's file is damaged. If it happens again, the site was not copied whole.");
  });
}

/** Does some work, and then sends the page what it is ready for. */
function withEngine(work: (running: Engine) => void): void {
  if (!engine) return;
  try {
    work(engine);
    for (let notice = engine.nextNotice(); notice; notice = engine.nextNotice()) {
      post(notice, [notice.buffer]);
    }
  } catch (error) {
    engine = undefined;
    post({ hasRun: true, message: panicMessage ?? String(error) });
  }
}

function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}
