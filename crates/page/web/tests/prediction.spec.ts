import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { decode } from "@msgpack/msgpack";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { step } from "../src/games/professor/mover";
import { OwnProfessor } from "../src/games/professor/predictor";
import { Unpacker } from "../src/net/unpacker";
import { delayingProxy } from "./delaying-proxy";
import { test } from "./hivestate";

const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

test("the page's mover takes the same steps as the server's", () => {
  const [physics, runs] = JSON.parse(readFileSync("src/generated/mover-vectors.json", "utf8"));
  const numbers = ({ at, velocity, safe, airborne, resting, fallen }) =>
    [at, velocity, safe, airborne, resting, fallen].flat();
  expect(runs.flatMap(([, steps]) => steps)).toHaveLength(400);
  for (let [mover, steps] of runs) {
    for (const [heading, jump, wanted] of steps) {
      const got = numbers(step(mover, physics, heading, jump));
      expect(got).toEqual(numbers(wanted).map((number) => expect.closeTo(number, 3)));
      mover = wanted;
    }
  }
});

test("through 150 ms of delay with jitter, the prediction answers at once and converges", async ({
  play,
}) => {
  const { port } = await play("professor --set group_size=0 --set max_students=0", { visit: false });
  const socket = new WebSocket(`ws://127.0.0.1:${await delayingProxy(port, 75, 25)}/socket`);
  const send = (request) => socket.send(JSON.stringify(request));
  /** For each input, where the professor was predicted to be after it, and where the server said so. */
  const predicted = new Map();
  const confirmed = new Map();
  const unpacker = new Unpacker();
  let own = null;
  let notices = 0;
  socket.on("message", (data) => {
    const notice = unpacker.unpack(data);
    notices += 1;
    send({ type: "seen", notices });
    if (notice.type === "welcome") {
      send({ type: "start", seated: true, choices: notice.games.find(({ seats }) => seats > 0).defaults });
    }
    if (notice.type === "started") own = new OwnProfessor(decode(notice.scenery).physics);
    if (notice.type !== "snapshot") return;
    const frame = decode(notice.frame);
    own.reconcile(frame, notice.played);
    if (!confirmed.has(notice.played)) confirmed.set(notice.played, frame.view.professors[0].mover.at);
  });
  await once(socket, "open");
  await expect.poll(() => own?.mover).toBeDefined();

  const start = own.mover.at;
  const began = performance.now();
  for (let number = 1; number <= 210; number += 1) {
    const angle = Math.floor(number / 15) * 2.4;
    const heading = number > 180 ? [0, 0] : [Math.cos(angle), Math.sin(angle)];
    const controls = { heading, held: 0, pressed: Number(number % 50 === 0) };
    send({ type: "control", controls, number });
    own.step(number, controls);
    predicted.set(number, own.mover.at);
    await sleep(Math.max(0, began + (number * 1000) / 30 - performance.now()));
  }
  await expect.poll(() => confirmed.has(210)).toBe(true);
  socket.terminate();

  expect(apart(predicted.get(1), start)).toBeGreaterThan(0.03);
  const median = (values) => values.sort((one, other) => one - other)[values.length >> 1];
  const running = [...confirmed].filter(([number]) => number > 10 && number < 180);
  // Without prediction, the picture would trail by the five inputs that are on their way.
  expect(median(running.map(([number, at]) => apart(at, predicted.get(number + 5))))).toBeGreaterThan(0.5);
  expect(median(running.map(([number, at]) => apart(at, predicted.get(number))))).toBeLessThan(0.05);
  expect(apart(own.mover.at, confirmed.get(210))).toBeLessThan(0.001);
  expect(apart(predicted.get(210), confirmed.get(210))).toBeLessThan(0.001);
});
