import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { BINARY, headless, test, tick, untilTick } from "./hivestate";
import { brainFile, MINE, misfits, redOne, retype, rule, scrubTo, tab } from "./workshop";

test.use({ viewport: { width: 1200, height: 640 } });

test("a click on an agent says why not, and scrubbing and stepping say it for any tick", async ({
  page,
  play,
}) => {
  await play(`ctf --red ${brainFile(MINE)} --blue idle`);
  await untilTick(page, 90);
  await redOne(page).click();
  await expect(rule(page, 3)).toContainText("held");
  await expect(rule(page, 4)).toContainText(/beaten by line 3.*hp 100 > 50/);

  await scrubTo(page, 31);
  await expect(rule(page, 2)).toContainText(/false.*time 1 < 1s/);
  await expect(rule(page, 4)).toContainText("fired");
  await page.keyboard.press(",");
  await expect(rule(page, 2)).toContainText(/held.*time 0.97 < 1s/);
  await expect(redOne(page)).toContainText("early");

  await tab(page, "Diagram");
  await expect(page.getByRole("switch", { name: "Pause at early" })).toHaveAttribute("aria-current", "true");
  await page.getByRole("switch", { name: "Pause at late" }).click();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(page.getByRole("switch", { name: "Pause at late" })).toHaveAttribute("aria-current", "true");
  await expect.poll(() => tick(page)).toBe(62);

  const lanes = await page.locator(".lanes canvas").boundingBox();
  await page.mouse.click(lanes.x + lanes.width * 0.05, lanes.y + 24);
  await expect.poll(async () => Math.abs((await tick(page)) - 45)).toBeLessThan(3);
  await tab(page, "Senses");
  await expect(page.getByRole("tabpanel")).toContainText(/Blue 1.*hp 100/);

  await tab(page, "Diagram");
  const [picture] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save SVG" }).click(),
  ]);
  expect(readFileSync(await picture.path(), "utf8")).toMatch(/^<svg xmlns=.*>idle</);
});

test("a file that is saved by renaming reloads, and a broken one leaves the last good brain playing", async ({
  page,
  play,
}) => {
  const file = brainFile(MINE);
  await play(`ctf --red ${file} --blue idle`);
  await expect(redOne(page)).toContainText("late");
  writeFileSync(`${file}~`, MINE.replaceAll("late", "reloaded").replaceAll("\n", "\r\n"));
  renameSync(`${file}~`, file);
  await expect(redOne(page)).toContainText("reloaded");

  writeFileSync(file, MINE.replace("hp", "hpp"));
  await page.getByRole("button", { name: /has a mistake/ }).click();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("Line 4: unknown name `hpp`");
  await untilTick(page, (await tick(page)) + 15);
  await expect(redOne(page)).toContainText("reloaded");
});

test("the editor completes and checks as you type, keeps unsaved text, refuses a broken edit, and saves", async ({
  page,
  play,
}) => {
  const file = brainFile(MINE);
  await play(`ctf --red ${file} --blue idle`);
  await expect(redOne(page)).toContainText("late");
  await page.keyboard.press("i");
  await tab(page, "Edit");
  await retype(page, `${MINE}when hp > 90 and has_f`);
  await page.keyboard.press("l");
  await expect(page.getByRole("option", { name: /has_flag/ })).toBeVisible();
  await page.getByRole("option", { name: /has_flag/ }).click();
  const findings = page.getByRole("list", { name: "Findings" });
  await expect(findings).toContainText("Line 8: expected `-> STATE`");
  await page.getByRole("button", { name: /Play on from here/ }).click();
  await expect(page.getByText("the last good one plays on")).toBeVisible();
  await expect(redOne(page)).toContainText("late");

  await page.reload();
  await untilTick(page, 1);
  await page.keyboard.press("i");
  await tab(page, "Edit");
  await page.getByRole("textbox", { name: "Brain" }).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(" -> early\n");
  await expect(findings).toContainText("Line 8: this rule can never fire: line 4 comes first");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByLabel("State of the text")).toHaveText("This text is playing.");
  expect(readFileSync(file, "utf8")).toBe(`${MINE}when hp > 90 and has_flag -> early\n`);
});

test("an edit in the past forks the match, beside the old one, and the fork is saved and opened", async ({
  page,
  play,
}) => {
  await play("ctf --red idle --blue idle --level tests/lane.level --seconds 20 --at 300");
  await untilTick(page, 300);
  await scrubTo(page, 60);
  await tab(page, "Edit");
  const raider =
    "state raid {\ndo move_to(if has_flag then own_base else enemy_base)\ndo collect(enemy_flag)\n}";
  await retype(page, `brain raider for ctf\n${raider}`);
  await page.keyboard.press("ControlOrMeta+Enter");
  const outcome = page.getByRole("table", { name: "Played out" });
  await expect(outcome.getByRole("row", { name: /winner/ }).getByRole("cell")).toHaveText(["none", "red"]);
  await expect(page.getByRole("tabpanel")).toContainText("The two part at 0:02.00");
  await untilTick(page, 120);

  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("region", { name: "Timeline" }).getByLabel("Save a recording").click(),
  ]);
  expect(String(execFileSync(BINARY, ["replay", await saved.path(), "--verify"]))).toContain("are the same");
  await page.getByRole("button", { name: "Go back to the old" }).click();
  await expect.poll(() => tick(page)).toBe(60);
  await scrubTo(page, 100);
  await expect(redOne(page)).toContainText("idle");

  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByLabel("Open a recording").click(),
  ]);
  await picker.setFiles(await saved.path());
  await expect(redOne(page)).toContainText("raid");
});

for (const [game, agent] of [
  ["bees", "Bee 1"],
  ["professor", "Student 1"],
]) {
  test(`a recording of ${game} from the first release is inspected in the page`, async ({ page, play }) => {
    await play(`../../games/tests/recordings/${game}-1.recording --at 200`, { command: "replay" });
    await untilTick(page, 200);
    await page.getByRole("region", { name: "Timeline" }).getByText(agent, { exact: true }).click();
    await expect(page.getByRole("region", { name: "Watched agent" })).toContainText(agent);
    await expect(page.getByRole("tabpanel")).toContainText(/So it did|cannot be simulated again/);
  });
}

test("on a slow link, the slider cannot be moved until it spans the whole recording", async ({
  page,
  play,
}, info) => {
  let letWorkshopOpen: (value?: unknown) => void;
  const mayOpenWorkshop = new Promise((resolve) => {
    letWorkshopOpen = resolve;
  });
  await page.routeWebSocket(/socket/, (toPage) => {
    const toServer = toPage.connectToServer();
    toPage.onMessage(async (message) => {
      if (message.includes('"type":"show"')) await mayOpenWorkshop;
      toServer.send(message);
    });
  });
  const recording = info.outputPath("bees.recording");
  headless(`bees --seconds 20 --record ${recording}`);
  await play(`${recording} --at 1`, { command: "replay" });
  await untilTick(page, 1);
  const slider = page.getByRole("slider", { name: "Scrub" });
  await expect(slider).toBeDisabled();

  letWorkshopOpen();
  await expect(slider).toBeEnabled();
  expect(await slider.getAttribute("max")).toBe("600");
});

const WORDY = `brain wordy for ctf
when hp > 50 and not has_flag and not any(enemies) and free_slots > 0 and time > 1s -> within
state a_state_with_a_name_far_longer_than_all_that_is_inside_it { state within {} }
`;

test("a saved diagram has each label whole, within its box and the picture", async ({ page, play }) => {
  await play(`ctf --red ${brainFile(WORDY)} --blue idle --level tests/lane.level --at 1`);
  await tab(page, "Diagram");
  const [picture] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save SVG" }).click(),
  ]);
  await page.goto(`data:image/svg+xml,${encodeURIComponent(readFileSync(await picture.path(), "utf8"))}`);
  const labels = await page.locator("text").evaluateAll((labels) =>
    labels.map((label) => {
      const box = (label.parentNode.querySelector("rect") ?? document.querySelector("rect")).getBBox();
      const { x, width } = label.getBBox();
      const words = [...label.childNodes].map((line) => line.textContent).join(" ");
      return { words, fits: x >= box.x && x + width <= box.x + box.width };
    }),
  );
  expect(labels.map(({ words }) => words)).toContain(`2: ${/when (.*) ->/.exec(WORDY)[1]}`);
  expect(labels.filter(({ fits }) => !fits)).toEqual([]);
});

test.describe("on a narrow phone", () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

  test("every tab of the workshop fits, and its controls are large enough to tap", async ({ page, play }) => {
    await play(`ctf --red ${brainFile(WORDY)} --blue idle --level tests/lane.level --at 60`);
    await page.getByLabel("Lane of agent 0").tap();
    await tab(page, "Edit");
    await retype(page, `${WORDY}state ${"never_".repeat(12)} {}`);
    await page.getByRole("button", { name: "Save", exact: true }).tap();
    for (const [name, content] of [
      ["Compare", "table"],
      ["Why", ".verdicts"],
      ["Senses", ".values"],
      ["Diagram", "[role=switch]"],
      ["Edit", ".findings li"],
    ]) {
      await tab(page, name);
      await page.locator(`.drawer ${content}`).first().waitFor({ state: "attached" });
      expect(await misfits(page), name).toEqual([]);
    }
  });
});
