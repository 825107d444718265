import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { BINARY, headless, tick, untilTick } from "./hivestate";
import { engineOf, test } from "./site";
import { MINE, redOne, retype, rule, scrubTo, tab } from "./workshop";

const MAZE = "##############\n#a....##....x#\n#.##......##.#\n#b....##....y#\n##############\n";
const MOST_BYTES_BEFORE_A_MATCH = 1_500_000;

test.use({ viewport: { width: 1200, height: 640 } });

async function playGame(page, site, title) {
  await site.open();
  await page.getByRole("button", { name: title }).click();
  await untilTick(page, 1);
}

async function startWith(page, settings) {
  await page.keyboard.press("o");
  await page.getByRole("textbox", { name: "Seed" }).fill("2");
  await page.getByRole("textbox", { name: "Settings" }).fill(settings);
  await page.keyboard.press("Enter");
}

async function playText(page, text) {
  await page.keyboard.press("i");
  await tab(page, "Edit");
  await retype(page, text);
  await page.keyboard.press("ControlOrMeta+Enter");
}

function drop(page, name, contents) {
  const file = { name, base64: Buffer.from(contents).toString("base64") };
  return page.evaluate(({ name, base64 }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, file);
}

for (const [title, agent] of [
  [/Capture the Flag/, "Red 1"],
  [/^Bees/, "Bee 1"],
  [/^Professor Please/, "Student 1"],
]) {
  test(`${agent} plays and is inspected, and the binary verifies the recording`, async ({ page, site }) => {
    await playGame(page, site, title);
    // A recording's first chunk ends at tick 150.
    await untilTick(page, 200);
    await page.keyboard.press("i");
    const timeline = page.getByRole("region", { name: "Timeline" });
    await timeline.getByText(agent, { exact: true }).click();
    await expect(page.getByRole("tabpanel")).toContainText("So it did");
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      timeline.getByLabel("Save a recording").click(),
    ]);
    const verdict = JSON.parse(execFileSync(BINARY, ["replay", await saved.path(), "--verify", "--json"]));
    expect(verdict).toMatchObject({ verdict: "same", is_whole: true });
    expect(verdict.ticks).toBeGreaterThanOrEqual(200);
  });
}

test("the league plays", async ({ page, site }) => {
  await playGame(page, site, /league/i);
  await expect(page.getByRole("region", { name: "What Red knows" })).toContainText("stands");
  await untilTick(page, 60);
});

test("an edited brain plays on, and says why for any tick, also in its diagram", async ({ page, site }) => {
  await playGame(page, site, /Capture the Flag/);
  await page.keyboard.press("i");
  await scrubTo(page, 0);
  await page.keyboard.press("i");
  await playText(page, MINE);
  await expect(redOne(page)).toContainText("late");
  await redOne(page).click();
  await scrubTo(page, 31);
  await tab(page, "Why");
  await expect(rule(page, 2)).toContainText(/false.*time 1 < 1s/);
  await tab(page, "Diagram");
  await expect(page.getByRole("switch", { name: "Pause at late" })).toBeVisible();
});

test("the deepest brain that is allowed fits in a worker's stack", async ({ page, site }) => {
  const guard = `${"abs(".repeat(120)}hp${")".repeat(120)} > 0`;
  const tree = `${"sequence {\n".repeat(46)}check ${guard}\ndo stop\n${"}\n".repeat(46)}`;
  const outerStates = Array.from({ length: 46 }, (_, depth) => `state outer${depth} {\n`).join("");
  await playGame(page, site, /Capture the Flag/);
  await playText(page, `brain deep for ctf\n${outerStates}state deepest {\n${tree}${"}\n".repeat(47)}`);
  await expect(redOne(page)).toContainText("deepest");
  await redOne(page).click();
  await tab(page, "Why");
  await expect(page.getByRole("tabpanel")).toContainText("So it did");
});

test("a dropped map is played as by the binary, and a mistake in one is quoted", async ({
  page,
  site,
}, info) => {
  writeFileSync(info.outputPath("maze.layout"), MAZE);
  const { hash } = headless(`ctf --seed 2 --set match_seconds=3 --level ${info.outputPath("maze.layout")}`);
  await playGame(page, site, /Capture the Flag/);
  await startWith(page, "match_seconds=3");
  await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
  await drop(page, "maze.layout", MAZE);
  await expect(page.getByRole("region", { name: "Result" })).toContainText(hash);
  await drop(page, "maze.layout", MAZE.replace("y", "?"));
  await expect(page.getByRole("alert")).toContainText(/maze.layout:4:13.*#b....##....\?#/s);
});

test("a dropped recording of the binary is simulated and inspected", async ({ page, site }, info) => {
  const recording = info.outputPath("bees.recording");
  headless(`bees --seconds 20 --record ${recording}`);
  await playGame(page, site, /Capture the Flag/);
  await drop(page, "bees.recording", readFileSync(recording));
  await expect(redOne(page)).toHaveCount(0);
  await page.keyboard.press("i");
  await scrubTo(page, 400);
  await page.getByRole("region", { name: "Timeline" }).getByText("Bee 1", { exact: true }).click();
  await expect(page.getByRole("tabpanel")).toContainText("So it did");
});

test("a match that is too large for a browser is refused, and the old one plays on", async ({
  page,
  site,
}) => {
  await playGame(page, site, /^Bees/);
  await startWith(page, "max_bees=200000 attention=32");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("may have in a browser");
  await page.keyboard.press("Escape");
  await untilTick(page, (await tick(page)) + 15);
});

test("under 1.5 MB, compressed, is loaded before the first match", async ({ page, site }) => {
  await playGame(page, site, /Capture the Flag/);
  let total = 0;
  for (const file of site.fetched()) total += gzipSync(readFileSync(join(site.folder, file))).length;
  console.log(`The site loads ${total} bytes, gzipped, in ${site.fetched().length} requests.`);
  expect(site.fetched().filter((file) => file.endsWith(".bin"))).toHaveLength(1);
  expect(total).toBeLessThan(MOST_BYTES_BEFORE_A_MATCH);
});

test("the licences of the page and of the engine are linked from Help", async ({ page, site }) => {
  await playGame(page, site, /Capture the Flag/);
  await page.keyboard.press("?");
  const address = await page.getByRole("link", { name: /licen/i }).evaluate((link) => link.href);
  const notices = await (await page.request.get(address)).text();
  for (const library of ["three", "xz-decompress", "ruzstd", "spade"]) expect(notices).toContain(library);
});

test("an engine that faults says so, and starts again", async ({ page, site }) => {
  await playGame(page, site, /Capture the Flag/);
  const engine = await engineOf(page);
  // The engine reads this clock on each tick.
  await engine.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => {
      if (new Error().stack.includes("wasm-function")) throw new Error("the clock is broken");
      return now();
    };
  });
  await expect(page.getByRole("alert")).toContainText(/The engine has stopped.*the clock is broken/);
  const stoppedAt = await tick(page);
  await page.getByRole("button", { name: "Start again" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await untilTick(page, stoppedAt + 30);
});
