import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { headless, overhear, test, untilTick } from "./hivestate";

test("a capture is watched, and the page ends with the score and the hash of the headless match", async ({
  page,
  play,
}) => {
  const match = "--seed 11 --set captures_to_win=2";
  const { score, winner, hash } = headless(`ctf ${match}`);
  await play(match);
  await expect(page.getByRole("button", { name: /Capture the Flag/ })).toBeVisible();
  await page.keyboard.press("x");
  await expect(page.getByLabel("Red score")).toHaveText("0");
  for (let faster = 0; faster < 3; faster += 1) await page.getByRole("button", { name: "Faster" }).click();

  await expect(page.getByRole("list", { name: "Events" })).toContainText("scored!");
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText(winner === "red" ? "Red wins!" : "Blue wins!");
  await expect(page.getByLabel("Red score")).toHaveText(String(score.red));
  await expect(page.getByLabel("Blue score")).toHaveText(String(score.blue));
  await expect(result).toContainText(hash);
});

test("minds, level and seed are chosen on the page, and a mistake there is explained", async ({
  page,
  play,
}) => {
  await play("ctf");
  await untilTick(page, 1);
  await page.keyboard.press("o");
  await page.getByLabel("Mind of red").selectOption("veteran");
  await page.getByLabel("Mind of blue").selectOption("random");
  await page.getByRole("combobox", { name: "Level" }).selectOption("warren");
  await page.getByRole("textbox", { name: "Seed" }).fill("18446744073709551615");
  await page.getByRole("textbox", { name: "Settings" }).fill("<b>x</b>=1");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("unknown setting `<b>x</b>`");

  await page.getByRole("textbox", { name: "Settings" }).fill("match_seconds = 3");
  await page.keyboard.press("Enter");
  const { hash } = headless(
    "ctf --red veteran --blue random --level warren --seed 18446744073709551615 --set match_seconds=3",
  );
  await expect(page.getByRole("region", { name: "Result" })).toContainText(hash);
});

test("a click watches an agent, and a person can take it over and score with it", async ({ page, play }) => {
  await play("ctf --red idle --blue idle --level tests/lane.level --set team_size=1");
  await untilTick(page, 1);
  const head = await page.locator(".world-tags .anchored").first().boundingBox();
  await page.mouse.click(head.x, head.y + 20);
  await expect(page.getByRole("region", { name: "Watched agent" })).toContainText("Red 1");
  await page.getByRole("button", { name: "Take over" }).click();
  await expect(page.getByRole("button", { name: "Red 1" })).toContainText("you");

  await page.keyboard.down("ArrowRight");
  await expect(page.getByRole("list", { name: "Events" })).toContainText("Red 1 took the blue flag");
  await page.keyboard.up("ArrowRight");
  await page.keyboard.down("a");
  await expect(page.getByLabel("Red score")).toHaveText("1");
  await page.keyboard.up("a");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Red 1" })).toContainText("idle");
});

test("a dropped map is played as it is with no page, and a broken one is explained", async ({
  page,
  play,
}, info) => {
  const drop = (name, text) =>
    page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      { name, text },
    );
  const maze = "##############\n#a....##....x#\n#.##......##.#\n#b....##....y#\n##############\n";
  writeFileSync(info.outputPath("maze.layout"), maze);
  const match = "ctf --seed 2 --seconds 4";
  await play(match);
  await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
  await drop("maze.layout", maze);
  const { hash } = headless(`${match} --level ${info.outputPath("maze.layout")}`);
  await expect(page.getByRole("region", { name: "Result" })).toContainText(hash);
  await drop("maze.layout", maze.replace("y", "?"));
  await expect(page.getByRole("alert")).toContainText("maze.layout:4:13");
});

test("the totals are right although the page was too busy to hear of every event", async ({ page, play }) => {
  const heard = overhear(page);
  await play("ctf --seed 68648");
  await untilTick(page, 1);
  for (let faster = 0; faster < 4; faster += 1) {
    await page.keyboard.press("+");
    await expect(page.getByLabel("Speed")).toHaveText(`${2 << faster}×`);
  }
  // The match takes ten seconds at this speed. The server keeps only the latest events for a page that is silent.
  await page.evaluate(() => {
    const end = performance.now() + 15_000;
    while (performance.now() < end);
  });
  await expect(page.getByRole("row", { name: "Deaths" })).toHaveText("21Deaths26");
  const deathsHeard = heard.events.filter((event) => event.kind === "died");
  expect(deathsHeard.length).toBeLessThan(21 + 26);
});

test("in a brawl the tags make no tower, and the watched fighter keeps its own", async ({ page, play }) => {
  await play("ctf --preset brawl --seed 1 --at 150");
  await untilTick(page, 150);
  await page.keyboard.press("]");
  const lifts = () =>
    page
      .locator(".world-tags .anchored")
      .evaluateAll((tags) => tags.map((tag) => Number.parseFloat(tag.style.getPropertyValue("--lift"))));
  await page.getByRole("button", { name: "Play", exact: true }).click();
  for (let wanted = 180; wanted <= 330; wanted += 30) {
    await untilTick(page, wanted);
    expect(Math.max(...(await lifts()))).toBeLessThanOrEqual(100);
  }
  await expect(page.locator(".world-tags .state").first()).toBeVisible();
});
