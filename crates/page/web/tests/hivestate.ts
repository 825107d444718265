import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { decode } from "@msgpack/msgpack";
import { test as base, expect } from "@playwright/test";
import { Unpacker } from "../src/net/unpacker";

export const BINARY = process.env.HIVESTATE ?? "../../../target/release/hivestate";

/** The example of a game with no look of its own. */
export const TAG = process.env.TAG ?? join(dirname(BINARY), "tag");

/** The result of the same match with no page. */
export function headless(line, binary = BINARY) {
  return JSON.parse(execFileSync(binary, ["run", ...line.split(" "), "--json"]));
}

export async function tick(page) {
  return Number((await page.locator(".hud").getAttribute("data-tick")) ?? -1);
}

/** Waits on game time, because frames can be very slow. */
export async function untilTick(page, wanted) {
  await expect.poll(() => tick(page), { intervals: [100] }).toBeGreaterThanOrEqual(wanted);
}

/** From the next visit on, `window.mostCalls` is the most draw calls that any frame has made. */
export async function countDrawCalls(page) {
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    let calls = 0;
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
      const draw = gl[name];
      gl[name] = function (...given) {
        calls++;
        return draw.apply(this, given);
      };
    }
    window.mostCalls = 0;
    (function eachFrame() {
      window.mostCalls = Math.max(window.mostCalls, calls);
      calls = 0;
      requestAnimationFrame(eachFrame);
    })();
  });
}

/** What the server tells a page: its latest frame, whether it stands still, and all events. */
export function overhear(page) {
  const heard = {
    frame: undefined,
    isPaused: false,
    onFrame: undefined,
    events: [],
    place: (seat) => heard.frame?.view.professors[seat]?.mover.at,
  };
  page.on("websocket", (socket) => {
    const unpacker = new Unpacker();
    socket.on("framereceived", ({ payload }) => {
      const notice = unpacker.unpack(payload);
      if (notice.type !== "snapshot") return;
      heard.frame = decode(notice.frame);
      heard.onFrame?.(heard.frame);
      heard.isPaused = notice.paused;
      heard.events.push(...notice.events);
    });
  });
  return heard;
}

/** `play(options)` starts the real binary and opens its page. Any error in the page fails the test. */
export const test = base.extend({
  play: async ({ page }, use) => {
    const servers = [];
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(async (line, options = {}) => {
      const { port = "0", visit = true, command = "play", quality = "minimal", binary = BINARY } = options;
      const server = spawn(binary, [command, ...line.split(" "), "--no-open", "--port", port]);
      servers.push(server);
      const [printed] = await Promise.race([once(server.stdout, "data"), once(server.stdout, "end")]);
      if (!printed) throw new Error(await text(server.stderr));
      const address = new URL(String(printed));
      address.search = `quality=${quality}`;
      if (visit) await page.goto(String(address));
      return { port: address.port, stop: () => server.kill() && once(server, "exit") };
    });
    for (const server of servers) server.kill();
    expect(errors).toEqual([]);
  },
});
