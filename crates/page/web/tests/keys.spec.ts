import { expect } from "@playwright/test";
import { overhear, test, tick, untilTick } from "./hivestate";

const PLACES = [..."QWERTYUIOP"]
  .map((letter) => `Key${letter}`)
  .concat(["BracketLeft", "BracketRight", ...[..."ASDFGHJKL"].map((letter) => `Key${letter}`), "Semicolon"])
  .concat([...[..."ZXCVBNM"].map((letter) => `Key${letter}`), "Comma", "Period"]);

/** What each layout types at those places. */
const LAYOUTS = {
  Russian: "йцукенгшщзхъфывапролджячсмитьбю",
  Dvorak: "',.pyfgcrl/=aoeuidhtns;qjkxbmwv",
  Colemak: "qwfpgjluy;[]arstdhneiozxcvbkm,.",
  AZERTY: "azertyuiop^$qsdfghjklmwxcvbn,;:",
};
const US = "qwertyuiop[]asdfghjkl;zxcvbnm,.";

/** Gives the page a keyboard, and a way to press the key that has a character printed on it. */
async function useLayout(page, name) {
  const layout = PLACES.map((code, index) => [code, LAYOUTS[name][index]]);
  await page.addInitScript((layout) => {
    navigator.keyboard.getLayoutMap = async () => new Map(layout);
  }, layout);
  const browser = await page.context().newCDPSession(page);
  const send = (type, printed) => {
    const [code, key] = layout[(name === "Russian" ? US : LAYOUTS[name]).indexOf(printed.toLowerCase())];
    return browser.send("Input.dispatchKeyEvent", { type, code, key });
  };
  return {
    down: (printed) => send("keyDown", printed),
    press: (printed) => send("keyDown", printed).then(() => send("keyUp", printed)),
  };
}

/** The key that the help names for something. */
async function namedKey(page, label) {
  await page.getByRole("button", { name: "Help" }).click();
  const row = page.getByRole("row").filter({ has: page.getByRole("cell", { name: label, exact: true }) });
  const named = await row.locator("kbd").textContent();
  await page.getByRole("button", { name: "Close", exact: true }).click();
  return named;
}

async function expectSetUpToOpen(page, keys, printed) {
  await keys.press(printed);
  await expect(page.getByRole("dialog", { name: "Choose the match" })).toBeVisible();
  await page.getByRole("button", { name: "Close", exact: true }).click();
}

test.use({ viewport: { width: 720, height: 480 } });

for (const [name, movement] of [
  ["Russian", "WASD"],
  ["Dvorak", ",AOE"],
  ["Colemak", "WARS"],
  ["AZERTY", "ZQSD"],
]) {
  test(`on ${name}, each shortcut has its letter, and the help names the keys that work`, async ({
    page,
    play,
  }) => {
    const keys = await useLayout(page, name);
    const heard = overhear(page);
    await play("ctf --red idle --blue idle --level tests/lane.level --set team_size=1");
    await untilTick(page, 1);
    await expectSetUpToOpen(page, keys, "o");
    await keys.press("f");
    await expect(page.getByRole("button", { name: "Follow" })).toHaveAttribute("aria-pressed", "true");
    await keys.press("p");
    await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
    await keys.press("r");
    await expect(page.getByRole("button", { name: "Pause", exact: true })).toBeVisible();

    await untilTick(page, 1);
    await keys.press("t");
    await expect(page.getByRole("region", { name: "Your agent" })).toContainText(movement);
    expect(await namedKey(page, "Move")).toBe(`${movement} or arrows`);
    await expectSetUpToOpen(page, keys, await namedKey(page, "Choose the match"));
    const start = heard.frame.view.fighters[0].at[0];
    await keys.down(movement[3]);
    await expect.poll(() => heard.frame.view.fighters[0].at[0]).toBeGreaterThan(start + 2);
    await keys.press(await namedKey(page, "Restart"));
    await expect(page.getByRole("region", { name: "Your agent" })).toHaveCount(0);
  });
}

test("the help has the rules in play, and keeps the match still until it is closed", async ({
  page,
  play,
}) => {
  const heard = overhear(page);
  await play("ctf --preset hold");
  await untilTick(page, 1);
  await page.keyboard.press("h");
  await expect(page.getByRole("dialog")).toContainText("a point for each second");
  await expect(page.getByRole("dialog")).not.toContainText("send it home");
  await expect.poll(() => heard.isPaused).toBe(true);
  await page.keyboard.press("Escape");
  await untilTick(page, (await tick(page)) + 30);
});

test("a tab that is hidden lets go of its keys", async ({ page, play }) => {
  const heard = overhear(page);
  await play("professor --set group_size=0 --set max_students=0 --set professor_speed=1");
  await untilTick(page, 1);
  const place = () => heard.frame.view.professors[0].mover.at;
  const start = place();
  await page.keyboard.down("d");
  await expect.poll(place).not.toEqual(start);
  // A hidden tab is given no more frames.
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const afterASecond = async () => {
    const { tick } = heard.frame;
    await expect.poll(() => heard.frame.tick).toBeGreaterThan(tick + 30);
    return place();
  };
  expect(await afterASecond()).toEqual(await afterASecond());
});
