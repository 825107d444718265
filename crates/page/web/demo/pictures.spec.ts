// Makes docs/images from the real product: `cargo xtask demo`.
import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import UPNG from "upng-js";
import { overhear, test, tick, untilTick } from "../tests/hivestate";

const COLOURS = 256;
const TICKS_A_FRAME = 4;
const FRAMES = 36;
const HALF = { width: 560, height: 420 };
const SEAM = 4;

const pixels = async (page) => Buffer.from(UPNG.toRGBA8(UPNG.decode(await page.screenshot()))[0]);

function save(name, frames, { width, height }) {
  const buffers = frames.map((frame) => Uint8Array.from(frame).buffer);
  const delays = frames.map(() => Math.round((1000 * TICKS_A_FRAME) / 30));
  const png = UPNG.encode(buffers, width, height, COLOURS, delays);
  writeFileSync(`../../../docs/images/${name}.png`, Buffer.from(png));
}

/** Pauses, and then steps to a tick, so that a picture is of the same moment on any machine. */
async function stopAt(page, wanted) {
  await untilTick(page, Math.max(1, wanted - 90));
  await page.keyboard.press("p");
  await page.waitForTimeout(3000);
  await step(page, wanted - (await tick(page)));
}

async function step(page, ticks) {
  const wanted = (await tick(page)) + ticks;
  for (let left = ticks; left > 0; left--) await page.keyboard.press(".");
  await untilTick(page, wanted);
}

function sideBySide(left, right) {
  const row = 4 * HALF.width;
  const seam = Buffer.alloc(4 * SEAM, 255);
  const line = (picture, y) => picture.subarray(y * row, (y + 1) * row);
  return Buffer.concat(
    Array.from({ length: HALF.height }, (_, y) => [line(left, y), seam, line(right, y)]).flat(),
  );
}

for (const [game, options, moment] of [
  ["ctf", "--seed 3", 420],
  ["bees", "--seed 1 --set starting_bees=10", 420],
  ["professor", "--seed 1 --level demo/lawn.level --set groups=2", 100],
]) {
  test(game, async ({ page, play }) => {
    await play(`${game} ${options}`, { quality: "high" });
    await stopAt(page, moment);
    save(game, [await pixels(page)], page.viewportSize());
  });
}

/** How much a frame of the league shows. It is 0 unless a raider waits at a cage while a teammate presses the plate. */
function interestOf({ view: { league, fighters } }) {
  const isUnderWay = ({ owner, plate, progress }) =>
    plate === league.hideouts[owner === "red" ? 0 : 1].plate && progress > 0.5 && progress < 0.85;
  if (!league.presses.some(isUnderWay)) return 0;
  const waits = league.knowledge.filter(({ wait }) => wait?.partner != null).length;
  const searches = league.knowledge.filter(
    (side) => !side.knows_stand && side.empty_stands.includes(true),
  ).length;
  const living = fighters.filter(({ respawn }) => respawn === null).length;
  return 2 * waits + 2 * searches + 3 * Math.min(1, league.stabbed.length) + living;
}

test("league", async ({ page, play }) => {
  const match = `ctf --preset league --seed ${process.env.LEAGUE_SEED ?? 4}`;
  const heard = overhear(page);
  let best = { tick: 0, interest: 0 };
  heard.onFrame = (frame) => {
    const interest = interestOf(frame);
    if (interest > best.interest) best = { tick: frame.tick, interest };
  };
  const { stop } = await play(`${match} --seconds 120`);
  await untilTick(page, 1);
  for (let faster = 0; faster < 2; faster += 1) await page.keyboard.press("+");
  await expect(page.getByRole("region", { name: "Result" })).toBeVisible({ timeout: 600_000 });
  heard.onFrame = undefined;
  expect(best.interest, "nobody opened a cage in this match").toBeGreaterThan(0);

  await play(`${match} --at ${best.tick}`, { quality: "high" });
  await stop();
  await page.getByRole("button", { name: "Close the workshop" }).click();
  await page.waitForTimeout(5000);
  save("league", [await pixels(page)], page.viewportSize());
});

test("workshop", async ({ page, play }) => {
  await play("ctf --red flawed --level ravine --seed 0 --at 301", { quality: "high" });
  await page.getByRole("button", { name: "Red 2", exact: true }).click();
  await expect(page.getByRole("list", { name: "Rules" })).toContainText("beaten by");
  await page.waitForTimeout(5000);
  save("workshop", [await pixels(page)], page.viewportSize());
});

test("tree", async ({ page, play }) => {
  await play("ctf --red classic_tree --seed 3 --at 240", { quality: "high" });
  await page.getByRole("button", { name: "Red 2", exact: true }).click();
  await expect(page.getByRole("region", { name: "Trees" })).toContainText("running");
  await page.waitForTimeout(5000);
  save("tree", [await pixels(page)], page.viewportSize());
});

test("two players", async ({ page: host, context, play }) => {
  const guest = await context.newPage();
  for (const page of [host, guest]) await page.setViewportSize(HALF);
  const { port } = await play(
    "professor --seed 1 --level demo/lawn.level --set groups=1 --set most_bubbles=9",
  );
  await host.getByRole("button", { name: "Title screen" }).click();
  await host.getByRole("button", { name: /Host or join/ }).click();
  await host.getByLabel("Your name").fill("Host");
  await host.getByRole("button", { name: "Host a room" }).click();
  const code = await host.getByRole("status", { name: "Room code" }).textContent();
  await guest.goto(`http://127.0.0.1:${port}/?quality=low#${code}`);
  await guest.getByLabel("Your name").fill("Guest");
  await guest.getByRole("button", { name: "Join", exact: true }).click();
  await expect(host.getByRole("region", { name: "Room" })).toContainText("Guest");
  await host.getByRole("button", { name: "Start", exact: true }).click();
  await stopAt(host, 30);
  const frames = [];
  while (frames.length < FRAMES) {
    frames.push(sideBySide(await pixels(host), await pixels(guest)));
    await step(host, TICKS_A_FRAME);
  }
  save("two-players", frames, { width: 2 * HALF.width + SEAM, height: HALF.height });
});
