import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { tick, untilTick } from "./hivestate";
import {
  choose,
  downloaded,
  editor,
  freshProfile,
  press,
  RAIDER,
  report,
  SITTER,
  writeABrain,
} from "./own-brains";
import { test } from "./site";
import { MINE, redOne, retype, rule, scrubTo, tab } from "./workshop";

test.use({ viewport: { width: 1200, height: 640 } });

const row = (page, name) => page.getByRole("dialog").getByRole("listitem", { name, exact: true });
const stored = (page) => page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));

test("a brain is written, outlasts a reload, is inspected, and its decision is shared", async ({
  page,
  site,
  browser,
}) => {
  await site.open();
  await writeABrain(page);
  await untilTick(page, 1);
  await retype(page, MINE);
  await page.reload();
  await expect(editor(page)).toContainText("when hp > 50 -> healthy");
  await expect(page.getByLabel("State of the text")).toContainText("This text is playing.");
  await expect(page.locator(".hud")).toContainText("my brain");
  await untilTick(page, 50);
  await redOne(page).click();
  await scrubTo(page, 45);
  await tab(page, "Why");
  await expect(rule(page, 4)).toContainText(/held|holds/i);
  const decision = await page.getByRole("tabpanel").innerText();
  await press(page, "Share this moment");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  // The receiver has a brain of the same name.
  const other = await freshProfile(browser, site, site.url);
  await writeABrain(other);
  const before = await stored(other);
  await other.goto(link.replace("#", "?quality=minimal#"));
  await expect.poll(() => other.getByRole("tabpanel").innerText()).toBe(decision);
  await other.reload();
  await expect.poll(() => other.getByRole("tabpanel").innerText()).toBe(decision);
  expect(await tick(other)).toBe(45);
  await tab(other, "Edit");
  await expect(editor(other)).toContainText("when hp > 50 -> healthy");
  expect(await stored(other)).toBe(before);
  await press(other, "Make it mine");
  await expect(other.getByRole("button", { name: "red: my brain 2" })).toBeVisible();
  expect(new URL(other.url()).hash).toBe("");
  await other.context().close();

  const fresh = await freshProfile(browser, site, link);
  await expect.poll(() => fresh.getByRole("tabpanel").innerText()).toBe(decision);
  await fresh.context().close();

  const cut = await freshProfile(browser, site, link.slice(0, -100));
  await expect(cut.getByRole("alert")).toContainText("This link has been cut short");
  await press(cut, "Dismiss");
  await writeABrain(cut);
  await cut.context().close();
});

test("brains are renamed, copied, deleted, brought back, downloaded and exported", async ({
  page,
  site,
  browser,
}) => {
  await site.open();
  await writeABrain(page);
  await retype(page, RAIDER);
  await press(page, "Your brains");
  await press(row(page, "my brain"), "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("<i>a/b</i>");
  await page.keyboard.press("Enter");
  await press(row(page, "<i>a/b</i>"), "Copy");
  await press(row(page, "<i>a/b</i> copy"), "Delete");
  await press(page.getByRole("region", { name: "Deleted" }), "Undo");
  await expect(page.getByRole("region", { name: "Capture the Flag" }).getByRole("listitem")).toHaveCount(2);

  const file = await downloaded(page, () => press(row(page, "<i>a/b</i>"), "Download"));
  expect([file.name, String(file.buffer)]).toEqual(["_i_a_b__i_.brain", RAIDER]);
  const all = await downloaded(page, () => press(page, "Export all"));
  expect(Object.keys(unzipSync(all.buffer)).sort()).toEqual([
    "ctf/_i_a_b__i_ copy.brain",
    "ctf/_i_a_b__i_.brain",
    "hivestate-backup.json",
  ]);

  const other = await freshProfile(browser, site, site.url);
  await press(other, "Your brains");
  await choose(other, "Open a file", all);
  await choose(other, "Open a file", all);
  await choose(other, "Open a file", { ...file, name: "from a friend.brain" });
  await expect(row(other, "from a friend")).toBeVisible();
  await expect(other.getByRole("dialog").getByRole("listitem")).toHaveCount(3);
  await row(other, "<i>a/b</i>").getByRole("button").first().click();
  await tab(other, "Test");
  await expect(other.getByRole("list", { name: "Versions" }).getByRole("listitem")).toHaveCount(2);

  await other.keyboard.press("o");
  await other.getByLabel("Mind of blue").selectOption({ label: "from a friend" });
  await press(other, "Start");
  await expect(other.locator(".hud")).toContainText("from a friend");
  await expect(other.locator(".hud")).toContainText("<i>a/b</i>");
  await other.context().close();
});

test("today's is compared with yesterday's, and a ladder is cancelled while the page goes on", async ({
  page,
  site,
}) => {
  await site.open();
  await writeABrain(page);
  await retype(page, SITTER);
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith("hivestate.version."))) {
      const version = JSON.parse(localStorage[key]);
      const day = new Date(version.at);
      localStorage[key] = JSON.stringify({ ...version, at: day.setDate(day.getDate() - 1) });
    }
  });
  await page.reload();
  await expect(editor(page)).toContainText("sitting");
  await retype(page, RAIDER);
  await tab(page, "Test");
  await press(page, "Is it better than yesterday’s?");
  await expect(report(page)).toContainText(/my brain is better than my brain of /);

  await page.getByLabel("Rival").selectOption("veteran");
  await press(page, "Compare with");
  await expect(report(page)).toContainText("my brain is worse than veteran.");
  await report(page).getByRole("button", { name: "Watch the loss" }).first().click();
  await expect(page.locator(".hud")).toContainText("veteran");

  await press(page, "Climb the ladder");
  await expect(report(page)).toContainText("Won");
  await untilTick(page, (await tick(page)) + 10);
  await press(page, "Pause");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await expect(report(page).getByRole("progressbar")).toBeVisible();
  await press(report(page), "Cancel");
  await expect(report(page)).toContainText("Cancelled, so there is no verdict.");
  await expect(report(page).getByRole("progressbar")).toHaveCount(0);
});

test("two tabs that edit one brain both keep their text", async ({ page, site, context }) => {
  await site.open();
  await writeABrain(page);
  const second = await context.newPage();
  await second.goto(page.url());
  await writeABrain(second);
  await retype(page, RAIDER);
  await expect(editor(second), "a tab that has typed nothing follows").toContainText("brain raider");
  await retype(second, SITTER);
  await expect(page.getByText("Another tab has a newer text")).toBeVisible();
  await page.reload();
  await expect(editor(page)).toContainText("brain raider");
  await retype(page, MINE);
  await expect(second.getByText("Another tab has a newer text")).toBeVisible();
  await expect(editor(second)).toContainText("brain sitter");
  await tab(second, "Test");
  await expect(second.getByRole("list", { name: "Versions" }).getByRole("listitem")).toHaveCount(4);
});

for (const [state, spoil] of [
  [
    "full",
    () => {
      for (let size = 1 << 22, count = 0; size >= 1; count++) {
        try {
          localStorage.setItem(count, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    },
  ],
  [
    "blocked",
    () => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
    },
  ],
]) {
  test(`with storage ${state}, a brain still plays, and the page offers it as a download`, async ({
    page,
    site,
  }) => {
    await page.addInitScript(spoil);
    await site.open();
    await writeABrain(page);
    await retype(page, SITTER);
    await press(page, "Run it");
    await expect(redOne(page)).toContainText("sitting");
    await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
    const { buffer } = await downloaded(page, () => press(page, "Download your work"));
    expect(String(Buffer.from(unzipSync(buffer)["ctf/my brain.brain"]))).toBe(SITTER);
  });
}

test("the site says what needs the installed program", async ({ page, site }) => {
  await site.open();
  await press(page, /Host or join/);
  await expect(page.getByRole("dialog")).toContainText("Shared rooms need the installed program");
  await press(page, "Close");
  await press(page, /^Capture the Flag/);
  await press(page, "Choose the match");
  await expect(page.getByRole("dialog")).toContainText("A bot, which is a mind in Python");
});
