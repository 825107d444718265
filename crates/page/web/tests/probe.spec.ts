import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import { test as base, TAG, tick, untilTick } from "./hivestate";
import { misfits, retype, rule, scrubTo, tab } from "./workshop";

/** The stealth game in Bevy, which has a probe and no window. */
const PATROL = process.env.PATROL ?? join(dirname(TAG), "bevy-patrol");
const GUARD = readFileSync("../../../examples/bevy_patrol/assets/guard.brain", "utf8");
const CHASE = "when distance(nearest(intruders)) < 4 -> chase";
const CHASE_LINE = GUARD.split("\n").indexOf(CHASE) + 1;
const KEEN_GUARD = GUARD.replace(CHASE, CHASE.replace("< 4", "< 40"));

function ownFolder() {
  const folder = `test-results/files-${base.info().testId}`;
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Starts the game on a copy of its brain, and opens its page. With `play`, any error in the page fails the test. */
const test = base.extend({
  patrol: async ({ page, play: _ }, use) => {
    const file = `${ownFolder()}/guard.brain`;
    writeFileSync(file, GUARD);
    const game = spawn(PATROL, ["--inspect", "--port", "0", "--assets", dirname(file)]);
    const story = [];
    const lines = createInterface(game.stdout).on("line", (line) => story.push(line));
    await once(lines, "line");
    const address = new URL(/http\S+/.exec(story[0])[0]);
    address.search = "quality=minimal";
    await page.goto(String(address));
    await use({ file, story, address: String(address), stop: () => game.kill() });
    game.kill();
  },
});

const heading = (page) => page.getByRole("tabpanel").getByRole("heading", { level: 3 });
const trial = (page) => page.getByRole("region", { name: "The edit on the past" });
const notice = (page) => page.locator(".notice");

async function watchSentry(page) {
  await page
    .getByRole("button", { name: /^Lane of agent/ })
    .filter({ hasText: "Sentry" })
    .click();
  await expect(heading(page)).toContainText("Sentry patrol");
}

test("the page says why a guard in Bevy does not give chase, and an edit makes it", async ({
  page,
  patrol,
}) => {
  await untilTick(page, 60);
  await watchSentry(page);
  const chase = rule(page, CHASE_LINE);
  await expect(chase).toContainText(/distance\(nearest\(intruders\)\) [\d.]+ < 4 -> chase/);
  await expect(chase).toContainText("false");
  await tab(page, "Senses");
  await expect(page.getByRole("list", { name: "Senses" })).toContainText(/intruders \[[a-z]/);

  await tab(page, "Edit");
  await retype(page, KEEN_GUARD);
  const sentryChases = () => patrol.story.some((line) => /sentry.*chase/.test(line));
  expect(sentryChases()).toBe(false);
  await page.getByRole("button", { name: /Reload into the game/ }).click();
  await expect(trial(page)).toContainText(/would first have chosen otherwise in frame \d+.*enter chase/);
  await tab(page, "Why");
  await expect(heading(page)).toContainText("Sentry chase");
  await expect(page.getByRole("list", { name: "Log" })).toContainText("at a distance of");
  await expect.poll(sentryChases).toBe(true);
  expect(readFileSync(patrol.file, "utf8")).toBe(GUARD);

  await scrubTo(page, 50);
  await expect(heading(page)).toContainText("Sentry patrol in frame 50");
  await expect(chase).toContainText("< 4 -> chase");
  await page.getByRole("button", { name: /Go to the present/ }).click();
  await expect(chase).toContainText("< 40 -> chase");
});

test("a break stops the game, which a reload and a second tab find as it was left", async ({
  page,
  patrol,
}) => {
  await watchSentry(page);
  await tab(page, "Diagram");
  await page.getByLabel("Pause at search").click();
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await tab(page, "Why");
  // Both answer alarms, and which is next depends on when the break was set.
  await expect(heading(page)).toContainText(/(Reserve|Watchman) search/);
  await expect(page.getByRole("list", { name: "Log" })).toContainText(/now, line \d+ answering an alarm/);
  const frame = Number(/in frame (\d+)/.exec(await heading(page).innerText())[1]);
  await expect.poll(() => tick(page)).toBe(frame);

  const second = await page.context().newPage();
  await second.goto(patrol.address);
  await expect.poll(() => tick(second)).toBe(frame);
  await page.reload();
  await expect.poll(() => tick(page)).toBe(frame);
  await page.getByRole("button", { name: "Step forward" }).click();
  await expect.poll(() => tick(page)).toBe(frame + 1);
  await expect(second.getByRole("slider", { name: "Scrub" })).toHaveAttribute("max", String(frame + 1));
});

test("an edit that does not fit the game is refused with its line, and a good one is saved", async ({
  page,
  patrol,
}) => {
  await watchSentry(page);
  await tab(page, "Edit");
  await retype(page, GUARD.replace("sense no_way: bool", "sense no_way: bool\nsense smell: number"));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(notice(page)).toContainText(/refused the edit.*guard\.brain:\d+.*no sense `smell`/);

  await retype(page, KEEN_GUARD);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect.poll(() => readFileSync(patrol.file, "utf8")).toBe(KEEN_GUARD);
  await expect(page.getByRole("status", { name: "State of the text" })).toHaveText("This text is playing.");

  patrol.stop();
  await expect(page.getByRole("alert")).toContainText("Check that patrol is still running");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("a probe's file says at which think an edit would first have chosen otherwise", async ({
    page,
    play,
  }) => {
    const file = `${ownFolder()}/patrol.probe`;
    execFileSync(PATROL, ["--seconds", "20", "--record", file]);
    await play(`${file} --at 300 --watch sentry`, { command: "replay" });
    await expect(heading(page)).toContainText("Sentry patrol in frame 300");
    expect(await misfits(page)).toEqual([]);

    await tab(page, "Edit");
    await retype(page, GUARD.replace("wait 1s", "wait 2s"));
    await expect(page.getByRole("button", { name: /Reload into the game/ })).toHaveCount(0);
    await page.getByRole("button", { name: /Try on the past/ }).tap();
    await expect(trial(page)).toContainText("would first have chosen otherwise");
    expect(await misfits(page)).toEqual([]);
    const [, frame, agent] = /in frame (\d+), .* There (\w+) chose/.exec(await trial(page).innerText());
    await page.getByRole("button", { name: "Show that think" }).tap();
    await expect(heading(page)).toContainText(new RegExp(`${agent} patrol in frame ${frame}`, "i"));
  });
});
