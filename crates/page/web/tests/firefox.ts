/**
 * Drives an ordinary Firefox over WebDriver BiDi. Playwright wants a build of its own, and its channel for ordinary
 * ones sends commands that the long-term release does not know.
 */

import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WebSocket } from "ws";

const FIREFOX = process.env.FIREFOX ?? "firefox-esr";
const PREFERENCES = {
  // With no names to look up, it cannot call its maker's services.
  "network.dns.disabled": true,
  // Otherwise it refuses to draw in software.
  "webgl.force-enabled": true,
};

async function addressOf(firefox) {
  let printed = "";
  for await (const [piece] of on(firefox.stderr, "data", { close: ["end"] })) {
    printed += piece;
    const address = /WebDriver BiDi listening on (\S+)\s/.exec(printed)?.[1];
    if (address) return address;
  }
  throw new Error(`Firefox did not start: ${printed}`);
}

/** Gives a function that sends a command and awaits its result. What pages log as errors is added to `errors`. */
async function connect(address, errors) {
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  const waiting = [];
  socket.on("message", (text) => {
    const { type, id, result, message, params } = JSON.parse(text);
    if (type === "success") waiting[id].resolve(result);
    else if (type === "error") waiting[id].reject(new Error(message));
    else if (params.level === "error") errors.push(params.text);
  });
  return (method, params) =>
    new Promise((resolve, reject) => {
      socket.send(JSON.stringify({ id: waiting.length, method, params }));
      waiting.push({ resolve, reject });
    });
}

async function openTab(address) {
  const errors = [];
  const send = await connect(address, errors);
  await send("session.new", { capabilities: {} });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await send("browsingContext.create", { type: "tab" });

  /** As in Playwright. The argument is a text, and the result is a text, a number or a truth. */
  async function evaluate(work, argument) {
    const expression = `(${work})(${JSON.stringify(argument)})`;
    const outcome = await send("script.evaluate", { expression, target: { context }, awaitPromise: true });
    if (outcome.type === "exception") throw new Error(outcome.exceptionDetails.text);
    return outcome.result.value;
  }

  return {
    errors,
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    evaluate,
  };
}

/** Lends a running program to `use`, and then ends it. */
async function withProgram(program, options, environment, use) {
  const child = spawn(program, options, { env: { ...process.env, ...environment } });
  await once(child, "spawn");
  const exited = once(child, "exit");
  try {
    await use(child);
  } finally {
    child.kill();
    await exited;
  }
}

/** On Linux, Firefox has no WebGL without an X display, even when it shows no window. */
function withDisplay(use) {
  if (process.platform !== "linux") return use({});
  return withProgram("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {}, async (xvfb) => {
    const [number] = await once(xvfb.stdout, "data");
    await use({ DISPLAY: `:${Number(number)}` });
  });
}

/** Starts Firefox with a new profile in this folder, and lends a tab of it to `use`. */
export async function withFirefox(profile, use) {
  mkdirSync(profile, { recursive: true });
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const useTab = async (firefox) => use(await openTab(await addressOf(firefox)));
  await withDisplay((display) => withProgram(FIREFOX, options, display, useTab));
}
