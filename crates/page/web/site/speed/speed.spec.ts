/** `cargo xtask site speed`: the same matches in the site's engine and in the binary, each on one thread. */

import { spawnSync } from "node:child_process";
import { expect } from "@playwright/test";
import { BINARY } from "../../tests/hivestate";
import { engineOf, test } from "../../tests/site";

/** The two take turns, and the least CPU time of each counts, so other work on the machine harms neither much. */
const ROUNDS = 5;
const SEED = 7;
const LONG_CTF = ["match_seconds=3600", "captures_to_win=1000"];
const MATCHES = [
  { game: "ctf", level: "courtyard", minds: ["classic", "veteran"], settings: LONG_CTF, seconds: 1200 },
  {
    game: "ctf",
    preset: "league",
    level: "bazaar",
    minds: ["champion", "scavenger"],
    settings: LONG_CTF,
    seconds: 600,
  },
  { game: "bees", minds: ["forager"], settings: [], seconds: 3600 },
  { game: "bees", minds: ["dancer"], settings: ["starting_bees=600", "max_bees=600"], seconds: 120 },
  {
    game: "professor",
    level: "quad",
    minds: ["classic", "autopilot"],
    settings: ["professors=3", "most_bubbles=20"],
    seconds: 300,
  },
];
const SIDES = { ctf: ["red", "blue"], bees: ["mind"], professor: ["mind", "professor"] };

function commandLine({ game, preset, level, minds, settings }, seconds) {
  const words = [game, `--seed ${SEED} --seconds ${seconds} --threads 1`];
  if (preset) words.push(`--preset ${preset}`);
  if (level) words.push(`--level ${level}`);
  words.push(...minds.map((mind, side) => `--${SIDES[game][side]} ${mind}`));
  words.push(...settings.map((setting) => `--set ${setting}`));
  return words.join(" ");
}

function timeBinary(match, seconds) {
  const script = `TIMEFORMAT="%U %S"; time "$0" run ${commandLine(match, seconds)} --json`;
  const { stdout, stderr } = spawnSync("bash", ["-c", script, BINARY], { encoding: "utf8" });
  const { hash, ticks } = JSON.parse(stdout);
  const [user, system] = stderr.split(" ").map(Number);
  return { hash, ticks, cpuSeconds: user + system };
}

/** It is that of the tab's whole process, since Chromium does not tell a worker's own. */
async function cpuSecondsOfTabs(chromium) {
  const { processInfo } = await chromium.send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer");
  return tabs.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function timeEngine(chromium, engine, match, seconds) {
  const json = JSON.stringify({ ...match, seed: SEED, seconds });
  const before = await cpuSecondsOfTabs(chromium);
  const hash = await engine.evaluate((json) => globalThis.headless.play(json), json);
  return { hash, cpuSeconds: (await cpuSecondsOfTabs(chromium)) - before };
}

/** The time of a match that stops at once is taken off, so that starting a process does not count against the binary. */
function ticksASecond(ticks, wholeRuns, emptyRuns) {
  const best = (runs) => Math.min(...runs.map(({ cpuSeconds }) => cpuSeconds));
  return Math.round(ticks / (best(wholeRuns) - best(emptyRuns)));
}

test("the site's speed, as a share of the binary's", async ({ browser, page, site }) => {
  await site.open();
  const engine = await engineOf(page);
  const chromium = await browser.newBrowserCDPSession();
  // The match behind the title would be played and drawn meanwhile.
  await engine.evaluate(() => {
    self.setTimeout = () => 0;
  });
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
  });
  const rows = [];
  for (const match of MATCHES) {
    const runs = { binary: [], emptyBinary: [], site: [], emptySite: [] };
    for (let round = 0; round < ROUNDS; round += 1) {
      runs.binary.push(timeBinary(match, match.seconds));
      runs.site.push(await timeEngine(chromium, engine, match, match.seconds));
      runs.emptyBinary.push(timeBinary(match, 0.1));
      runs.emptySite.push(await timeEngine(chromium, engine, match, 0.1));
    }
    const { hash, ticks } = runs.binary[0];
    expect(runs.site[0].hash).toBe(hash);
    const binary = ticksASecond(ticks, runs.binary, runs.emptyBinary);
    const inBrowser = ticksASecond(ticks, runs.site, runs.emptySite);
    rows.push({
      match: `${match.game}: ${match.minds.join(", ")}`,
      ticks,
      "binary, ticks/s": binary,
      "site, ticks/s": inBrowser,
      share: Number((inBrowser / binary).toFixed(2)),
    });
  }
  console.table(rows);
});
