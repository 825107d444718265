import { appendFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { withFirefox } from "./firefox";
import { asset, test as base, expectGoldenHashes } from "./site";

/** Firefox lets no test into a worker, so this line makes the copy's worker answer on a channel. */
const RELAY = `;new BroadcastChannel("play").onmessage = ({ data, target }) => target.postMessage(headless.play(data));`;

const test = base.extend({
  firefox: ({ servedSite }, use, info) =>
    withFirefox(info.outputPath("profile"), async (tab) => {
      appendFileSync(asset(servedSite, /^worker.*\.js$/), RELAY);
      await tab.goto(`${servedSite.url}?quality=minimal`);
      await use(tab);
    }),
});

const textOf = (firefox) => firefox.evaluate(() => document.body.textContent);
const tickOf = (firefox) =>
  firefox.evaluate(() => Number(document.querySelector(".hud")?.dataset.tick ?? -1));

function press(firefox, name) {
  return firefox.evaluate((name) => {
    const buttons = [...document.querySelectorAll("button")];
    buttons.find((button) => (button.ariaLabel ?? button.textContent).includes(name)).click();
  }, name);
}

function playHeadless(firefox, match) {
  return firefox.evaluate((match) => {
    const channel = new BroadcastChannel("play");
    channel.postMessage(match);
    return new Promise((resolve) => channel.addEventListener("message", ({ data }) => resolve(data)));
  }, match);
}

test("in Firefox, a match is played and inspected, and the hashes are golden", async ({ firefox }) => {
  await expect.poll(() => textOf(firefox)).toContain("Capture the Flag");
  await press(firefox, "Capture the Flag");
  await expect.poll(() => tickOf(firefox)).toBeGreaterThan(60);
  await press(firefox, "Red 1");
  await expect.poll(() => textOf(firefox)).toContain("So it did");
  await expectGoldenHashes((match) => playHeadless(firefox, match));
  expect(firefox.errors).toEqual([]);
});
