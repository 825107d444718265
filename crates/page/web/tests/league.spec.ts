import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { headless, overhear, test, untilTick } from "./hivestate";
import { brainFile, scrubTo } from "./workshop";

const RULES = [
  "hidden_flags=true",
  "cages=true",
  "plate_seconds=1.5",
  "field_of_view=120",
  "sight=6",
  "backstab_factor=3",
  "hit_chance=1",
];
/** With this seed the blue flag is at stand 2, and plate A opens its cage. */
const YARD = `ctf --level tests/heist.level --seed 1 ${RULES.map((rule) => `--set ${rule}`).join(" ")}`;
const HEIST = `${YARD} --red tests/thieves.brain --blue idle`;

// There is then room for the whole switch beside the workshop.
test.use({ viewport: { width: 1400, height: 800 } });

/** The tick of the first event of each kind, and of the first entry into each state, in a match with no page. */
function momentsOf(match) {
  const file = test.info().outputPath("events.jsonl");
  headless(`${match} --seconds 25 --events ${file}`);
  const events = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
  return Object.fromEntries(
    events.toReversed().map(({ kind, to, tick }) => [kind === "state" ? to : kind, tick]),
  );
}

const knowledgeOf = (page, team) => page.getByRole("region", { name: `What ${team} knows` });
const viewButton = (page, name) => page.getByRole("region", { name: "View" }).getByRole("button", { name });
const feed = (page) => page.getByRole("list", { name: "Events" });
const inWorld = (page, selector) => page.locator(`.world-tags ${selector}`);

/** Each stage of the heist, going back in time, so that nothing can be left over from the stage before. */
async function expectTheHeistBackwards(page, moments) {
  const red = knowledgeOf(page, "Red");
  await scrubTo(page, moments.flag_taken + 10);
  await expect(red).toContainText("Red 1 has the blue flag");
  await scrubTo(page, moments.cage_opened - 15);
  await expect(inWorld(page, ".wait-caption")).toContainText("waits while Red 2 presses plate A");
  await expect(inWorld(page, ".blue .plate-sign.pressed")).toHaveText("A");
  await scrubTo(page, moments.press + 20);
  await expect(red).toContainText("Red 1 waits for Red 2 to reach plate A");
  await scrubTo(page, moments.press - 2);
  await expect(red).toContainText("Red has found the flag at stand 2, and needs plate A");
  await expect(red).toContainText("Red 1 waits for somebody to go to plate A");
  await expect(inWorld(page, ".blue .cage-sign")).toHaveText("plate A");
  await scrubTo(page, moments.raid - 10);
  await expect(red).toContainText("Red has ruled out 1 of 3 stands");
  await expect(inWorld(page, ".blue .stand-sign.ruled-out")).toHaveText(["1"]);
  await expect(inWorld(page, ".wait-caption")).toHaveCount(0);
  await expect(knowledgeOf(page, "Blue")).toContainText("Blue must search 3 stands for the flag");

  await viewButton(page, "Red's view").click();
  await expect(inWorld(page, ".blue .cage-sign")).toHaveCount(0);
  await expect(inWorld(page, ".blue .unchecked")).toHaveCount(2);
  await expect(inWorld(page, ".blue .plate-sign.right")).toHaveCount(0);
  await expect(inWorld(page, ".red .cage-sign")).toHaveCount(1);
  await expect(inWorld(page, ".tag.blue")).toHaveCount(0);
}

test("each stage of a heist is explained, also when rewinding", async ({ page, play }) => {
  const moments = momentsOf(HEIST);
  await play(`${HEIST} --at ${moments.scored}`);
  await untilTick(page, moments.scored);
  await expectTheHeistBackwards(page, moments);
});

// It is a recording of the same heist, whose `rules_version` was changed so that it plays from its frames.
test("so it is in a film", async ({ page, play }) => {
  await play("tests/heist-film.recording --at 500", { command: "replay" });
  await page.getByRole("button", { name: "Red 1", exact: true }).click();
  await expect(page.getByRole("tabpanel")).toContainText("cannot be simulated again");
  await expectTheHeistBackwards(page, { raid: 225, press: 256, cage_opened: 411, flag_taken: 412 });
});

test("the defenders' view gives away nothing that they have not seen, and outlasts a reload", async ({
  page,
  play,
}) => {
  const moments = momentsOf(HEIST);
  await play(`${HEIST} --set captures_to_win=1`);
  await untilTick(page, 1);
  await page.getByRole("button", { name: "Red 3" }).click();
  await expect(page.getByRole("region", { name: "Watched agent" })).toContainText("Red 3");
  await page.keyboard.press("v");
  await expect(viewButton(page, "Red's view")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("v");
  await expect(page.getByRole("region", { name: "Watched agent" })).toBeHidden();
  await expect(page.getByRole("region", { name: "Timeline" }).getByText(/^(Red|Blue) \d$/)).toHaveText([
    "Blue 1",
    "Blue 2",
    "Blue 3",
  ]);
  await page.keyboard.press("]");
  await expect(page.getByRole("region", { name: "Watched agent" })).toContainText("Blue 1");

  await page.addInitScript(() => {
    window.everShown = new Set();
    new MutationObserver(() => {
      const secrets = ".remark.message, .wait-caption, .plate-sign.pressed, .red .cage-sign, .ruled-out";
      for (const secret of document.querySelectorAll(secrets)) window.everShown.add(secret.outerHTML);
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
  await page.reload();
  await expect(viewButton(page, "Blue's view")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("+");
  await untilTick(page, moments.press);
  await expect(knowledgeOf(page, "Red")).toHaveText("Blue cannot tell what Red knows");
  await expect(page.getByRole("button", { name: "Red 3" })).toHaveText("3out of sight");
  await expect(page.getByRole("button", { name: "Red 3" })).toBeDisabled();
  await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
  expect(await page.evaluate(() => [...window.everShown])).toEqual([]);

  const lines = feed(page).getByRole("listitem");
  await expect(lines).toHaveText(["Red scored!", "Red took the blue flag", "Red opened the blue cage"]);
  await viewButton(page, "Everything").click();
  await expect(lines).toHaveText(["Red 1 scored!", "Red 1 took the blue flag", "Red 2 opened the blue cage"]);
});

test("a quiet theft does not show in the view of the team that is robbed", async ({ page, play }) => {
  const match = `${HEIST} --set quiet_thefts=true`;
  const moments = momentsOf(match);
  await play(`${match} --at ${moments.cage_opened - 5}`);
  await untilTick(page, 1);
  await page.keyboard.press("p");
  await expect(feed(page)).toContainText("Red 1 took the blue flag");
  await untilTick(page, moments.flag_taken + 5);
  await page.keyboard.press("p");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await viewButton(page, "Blue's view").click();
  await expect(knowledgeOf(page, "Red")).toContainText("cannot tell");
  await expect(feed(page)).not.toContainText(/took|opened/);

  await scrubTo(page, moments.flag_taken + 5);
  await expect(page.getByTitle("The blue flag is home")).toBeVisible();
  await expect(inWorld(page, ".blue .cage-sign")).toHaveText("plate A");
  await expect(knowledgeOf(page, "Blue")).not.toContainText("gone");
  await viewButton(page, "Everything").click();
  await expect(knowledgeOf(page, "Blue")).toContainText("Blue does not know that its flag is gone");
  await expect(page.getByTitle("The blue flag is carried")).toBeVisible();
});

test("a wrong plate sets off the alarm, and only the raiders know which it was", async ({ page, play }) => {
  const thieves = readFileSync("tests/thieves.brain", "utf8");
  const clumsy = thieves.replace("move_to(plate)", "move_to(farthest(enemy_plates, plate))");
  const match = `${YARD} --red ${brainFile(clumsy)} --blue idle`;
  const { alarm } = momentsOf(match);
  await play(`${match} --at ${alarm - 5}`);
  await expect(inWorld(page, ".plate-sign.pressed")).toHaveText("B is wrong!");
  await page.keyboard.press("p");
  await expect(feed(page)).toContainText("Red 2 set off the alarm");
  await untilTick(page, alarm + 5);
  await page.keyboard.press("p");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await scrubTo(page, alarm + 5);
  const banner = page.locator(".alarms");
  await expect(banner).toHaveText("Alarm! Red 2 stood on plate B, a wrong one. The blue flag has moved.");
  await expect(knowledgeOf(page, "Red")).toContainText("Red set off the alarm, and must search again");
  await viewButton(page, "Blue's view").click();
  await expect(banner).toHaveText("Alarm! A raider stood on a wrong plate. The blue flag has moved.");
});

test("a match that the tie-break decides says so", async ({ page, play }) => {
  const lastTick = momentsOf(HEIST).cage_opened - 15;
  await play(`${HEIST} --set tie_break=true --set match_seconds=${lastTick / 30} --at ${lastTick - 1}`);
  await expect(knowledgeOf(page, "Red")).toContainText("Tie-break: 1.00 s of plate time");
  await page.keyboard.press("p");
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText("Red wins!");
  await expect(result).toContainText("Red worked the right plates for 1.03 s, and Blue for 0.00 s.");
});

const STALKER = `brain stalker for ctf
when any(enemies) -> strike
state approach { do move_to(enemy_base) }
state strike { do pursue(nearest(enemies)), attack(nearest(enemies where it.in_range)) }
`;
const DREAMER = "brain dreamer for ctf\nstate gaze { do face(at(own_stands, 1)) }\n";

test("a blow from behind says why it hurt so much", async ({ page, play }) => {
  const match = `${YARD} --set team_size=1 --red ${brainFile(STALKER)} --blue ${brainFile(DREAMER, "-blue")}`;
  const { strike } = momentsOf(match);
  await play(`${match} --at ${strike}`);
  await viewButton(page, "Blue's view").click();
  await expect(inWorld(page, ".tag.red")).toHaveCount(0);
  await page.keyboard.press("p");
  await expect(feed(page)).toContainText("Red 1 hit Blue 1 from behind ×3");
  await untilTick(page, strike + 35);
  await page.keyboard.press("p");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await scrubTo(page, strike + 35);
  await expect(inWorld(page, ".backstab")).toHaveText("from behind ×3");
  await expect(inWorld(page, ".tag.red")).toHaveText("1");
});

test("a person gets their team's view, is sent to the plate, and opens the cage", async ({ page, play }) => {
  const heard = overhear(page);
  const moments = momentsOf(HEIST);
  await play(`${HEIST} --set team_size=2 --set reach=2 --at ${moments.press - 5}`);
  await page.getByRole("button", { name: "Red 2", exact: true }).click();
  await page.getByRole("button", { name: "Take over" }).click();
  await expect(viewButton(page, "Red's view")).toHaveAttribute("aria-pressed", "true");
  await expect(viewButton(page, "Blue's view")).toBeDisabled();
  const task = page.getByRole("status", { name: "Your task" });
  await expect(task).toHaveText("Stand on plate A, to open the cage for Red 1");

  const me = () => heard.frame.view.fighters[2];
  await page.keyboard.down("ShiftLeft");
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => me().facing[0]).toBeLessThan(-0.9);
  expect(me().at[0]).toBeGreaterThan(10);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.up("ShiftLeft");

  // It walks in steps of paused time, so that a slow machine does not overshoot.
  await page.keyboard.press("p");
  await expect.poll(() => heard.isPaused).toBe(true);
  const [plateX, plateY] = heard.frame.view.league.task.way.at(-1);
  for (const [key, isThere] of [
    ["ArrowDown", () => me().at[1] > plateY - 1],
    ["ArrowRight", () => me().at[0] > plateX - 1],
  ]) {
    await page.keyboard.down(key);
    while (!isThere()) {
      const wanted = heard.frame.tick + 5;
      for (let step = 0; step < 5; step += 1) await page.keyboard.press(".");
      await expect.poll(() => heard.frame.tick, { intervals: [20] }).toBe(wanted);
    }
    await page.keyboard.up(key);
  }
  await expect(task).toHaveText("Stay on plate A: the cage is opening");
  await page.keyboard.press("p");
  await expect(feed(page)).toContainText("Red 2 opened the blue cage");
  await page.keyboard.press("Escape");
  await expect(viewButton(page, "Everything")).toHaveAttribute("aria-pressed", "true");
});

test("the league is on the title screen and in the picker, and its help fits a laptop", async ({
  page,
  play,
}) => {
  await page.setViewportSize({ width: 1280, height: 660 });
  await play("--blue idle");
  await page.getByRole("button", { name: /The league/ }).click();
  await expect(knowledgeOf(page, "Red")).toBeVisible();
  await page.keyboard.press("?");
  const help = page.getByRole("dialog");
  await expect(help).toContainText("It takes two to free a flag.");
  await expect(help).toContainText("one team's view");
  expect(await help.locator(".content").evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);

  await page.keyboard.press("o");
  const expectPicked = async (level, red) => {
    await expect(page.getByRole("combobox", { name: "Level" })).toHaveValue(level);
    await expect(page.getByLabel("Mind of red")).toHaveValue(red);
    await expect(page.getByLabel("Mind of blue")).toHaveValue("idle");
  };
  await expectPicked("bazaar", "champion");
  await page.getByLabel("Preset").selectOption("standard");
  await expectPicked("courtyard", "classic");
  await page.getByRole("combobox", { name: "Level" }).selectOption("warren");
  await page.getByLabel("Preset").selectOption("league");
  await expectPicked("warren", "champion");
  await page.getByLabel("Preset").selectOption("standard");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(page.getByRole("region", { name: "View" })).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("a tap switches the view, the rules fit the screen, and a player is told what to do", async ({
    page,
    play,
  }) => {
    await play("ctf --preset league --red idle --blue idle");
    await page.getByRole("button", { name: "Switch view: now Everything" }).tap();
    await expect(knowledgeOf(page, "Blue")).toHaveText("Red cannot tell what Blue knows");
    await page.getByRole("button", { name: "Help" }).tap();
    await expect(page.getByRole("list", { name: "Rules of the match" })).toBeInViewport({ ratio: 1 });
    await page.getByRole("button", { name: "Close", exact: true }).tap();

    await page.getByRole("button", { name: "Red 2" }).tap();
    await page.getByRole("button", { name: "Take over" }).tap();
    await expect(page.getByRole("status", { name: "Your task" })).toContainText("Look for the flag");
    await expect(knowledgeOf(page, "Red")).toBeInViewport({ ratio: 1 });
    for (const button of await page.getByRole("button").all())
      await expect(button).toBeInViewport({ ratio: 1 });
  });
});
