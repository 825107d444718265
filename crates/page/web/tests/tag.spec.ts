import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { headless, overhear, TAG, test, tick, untilTick } from "./hivestate";
import { retype, rule, scrubTo, tab } from "./workshop";

const STATUE = "brain statue for tag\nstate frozen {\n  do run_to(here)\n}\n";

const tagOf = (page, name) => page.locator(".tag.entity", { has: page.getByText(name, { exact: true }) });
const button = (page, name) => page.getByRole("button", { name, exact: true });

test.use({ viewport: { width: 1100, height: 620 } });

test("a match of tag is inspected, rewound, edited, saved and opened again", async ({ page, play }) => {
  await play("--seed 1 --seconds 20 --at 300", { binary: TAG });
  await untilTick(page, 300);
  const { points } = headless("tag --seed 1 --seconds 10", TAG);
  await expect(page.getByLabel("Score of one")).toHaveText(String(points[0]));
  await expect(page.getByLabel("Score of other")).toHaveText(String(points[1]));

  await scrubTo(page, 10);
  await expect(page.getByLabel("Score of other")).toHaveText("10");
  await expect(page.getByRole("note")).toHaveText("It: one (chasing)");
  await expect(tagOf(page, "one")).toContainText("chase");
  const head = await page.locator(".anchored", { has: tagOf(page, "one") }).boundingBox();
  await page.mouse.click(head.x, head.y + 14);
  await expect(page.getByRole("region", { name: "Watched agent" })).toContainText("One");
  await expect(rule(page, 9)).toContainText(/held.*is_it/);
  await expect(page.getByRole("tabpanel")).toContainText("run_to");

  await tab(page, "Edit");
  await retype(page, STATUE);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("tabpanel")).toContainText("The two part at 0:00.33");
  await expect(page.getByRole("table", { name: "Played out" }).locator(".differs").first()).toBeVisible();
  await untilTick(page, 40);
  await expect(tagOf(page, "one")).toContainText("frozen");

  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("region", { name: "Timeline" }).getByLabel("Save a recording").click(),
  ]);
  const recording = await saved.path();
  expect(String(execFileSync(TAG, ["replay", recording, "--verify"]))).toContain("are the same");
  await button(page, "Go back to the old").click();
  await expect.poll(() => tick(page)).toBe(10);
  await scrubTo(page, 20);
  await expect(tagOf(page, "one")).toContainText("chase");

  await play(`${recording} --at 30`, { binary: TAG, command: "replay" });
  await untilTick(page, 30);
  await expect(tagOf(page, "one")).toContainText("frozen");
  await scrubTo(page, 5);
  await expect(tagOf(page, "one")).toContainText("chase");
});

test("tag has a title screen, help, a set-up, a bar, events and the result of the headless match", async ({
  page,
  play,
}) => {
  await play("--seed 1", { binary: TAG });
  await untilTick(page, 1);
  await button(page, "Title screen").click();
  await expect(page.locator(".card")).toHaveText([/^Tag.*square yard/]);
  await expect(page.getByText("Press any key to start")).toBeVisible();
  await page.keyboard.press("x");
  await button(page, "Help").click();
  await expect(page.getByRole("dialog", { name: "Tag" })).toContainText("stands still for 2 s");
  await button(page, "Close").click();

  await page.keyboard.press("o");
  await expect(page.getByRole("dialog")).toContainText("tag reference tag");
  await expect(page.getByRole("combobox")).toHaveCount(2);
  await page.getByLabel("Mind of one").selectOption("simple");
  await page.getByRole("textbox", { name: "Settings" }).fill("yard=5 count_seconds=60");
  await button(page, "Start").click();
  await expect(page.getByRole("list", { name: "Events" })).toContainText("Other: tagged");
  await expect(tagOf(page, "other").locator(".gauge")).toHaveText("count");
  await expect(tagOf(page, "one").locator(".gauge")).toHaveCount(0);

  const match = "--seed 1 --seconds 4 --set yard=5 --set count_seconds=60";
  const { hash, points } = headless(`tag ${match}`, TAG);
  await play(match, { binary: TAG });
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText(hash);
  await expect(result.getByRole("heading")).toHaveText("Winner: one");
  await expect(result.getByRole("row", { name: "one" }).getByRole("cell")).toHaveText([`${points[0]}`, "0"]);
  await expect(result.getByRole("row", { name: "other" }).getByRole("cell")).toHaveText([
    `${points[1]}`,
    "1",
  ]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a person takes a player of tag over, and runs with the stick", async ({ page, play }) => {
    const heard = overhear(page);
    await play("--seed 1 --seconds 600", { binary: TAG });
    await untilTick(page, 1);
    await page.keyboard.press("l");
    await button(page, "Take over").tap();
    await expect(tagOf(page, "one")).toContainText("you");
    await expect(page.getByRole("region", { name: "Score" })).toBeInViewport({ ratio: 1 });
    const stick = await page.locator(".stick").boundingBox();
    await page.mouse.move(stick.x + 5, stick.y + stick.height / 2);
    await page.mouse.down();
    await expect.poll(() => heard.frame.view.entities[0].at[0]).toBe(0);
  });
});
