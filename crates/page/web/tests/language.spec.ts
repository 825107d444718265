import { expect } from "@playwright/test";
import { test } from "./hivestate";
import { brainFile, MINE, misfits, retype, tab } from "./workshop";

const START = "brain mine for ctf\n# 🐝 Déjà vu.\nlet score = nearest(enemies)\n";
const DEAD = `${START}when has_flag -> a\n# Rare.\nwhen has_flag and exists(score) -> b\nstate a {}\nstate b {}`;

const lines = (page) => page.locator(".cm-line");
const options = (page) => page.getByRole("option").locator(".cm-completionLabel");
const findings = (page) => page.getByRole("list", { name: "Findings" });

async function edit(page, play, text) {
  await play(`ctf --red ${brainFile(MINE)} --blue idle --level tests/lane.level --at 3`);
  await tab(page, "Edit");
  await retype(page, text);
}

test("words are coloured, explained and completed by what they are", async ({ page, play }) => {
  await edit(page, play, `${START}when hpp > 1 and `);
  await expect(page.locator(".cm-is-comment")).toHaveText(["# 🐝 Déjà vu."]);
  await expect(page.locator(".cm-is-statement")).toHaveText(["brain", "for", "let", "when", "and"]);
  await expect(page.locator(".cm-is-sense")).toHaveText(["enemies"]);

  await page.locator(".cm-is-value").hover();
  await expect(page.getByRole("tooltip")).toHaveText("let score: thing = nearest(enemies)🐝 Déjà vu.");

  await page.keyboard.type("own_base.");
  await expect(options(page)).toHaveText(["x", "y"]);
  await page.keyboard.type("x > 1 do attack(");
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("option", { selected: true })).toContainText("thing");
  await page.getByRole("option", { name: /^score/ }).click();
  await expect(lines(page).last()).toHaveText("when hpp > 1 and own_base.x > 1 do attack(score");
});

test("Enter ends the line as it was typed, and takes only a word that was picked", async ({ page, play }) => {
  await edit(page, play, `${START}state raid_home {}\nstate raid_out {}\n`);
  // For a moment after the list opens, it lets every key through, so a quick test would prove nothing.
  const typeUntilListed = async (text) => {
    await page.keyboard.type(text);
    await expect(options(page)).toHaveText(["raid_home", "raid_out"]);
    await page.waitForTimeout(200);
  };
  for (const keys of [["Enter"], ["Tab", "Enter"], ["ArrowDown", "Enter", "Enter"]]) {
    await typeUntilListed("when has_flag -> raid");
    for (const key of keys) await page.keyboard.press(key);
  }
  await expect(lines(page)).toContainText([/-> raid$/, /-> raid_home$/, /-> raid_out$/, /^$/]);
});

test("a new line follows the one before it, and a bracket in a comment counts for nothing", async ({
  page,
  play,
}) => {
  await edit(page, play, `${START}state a {\n    do stop if (hp < 1\n       or has_flag) # {`);
  await expect(page.locator(".cm-is-comment")).toHaveCount(2);
  await page.keyboard.type("\nstate b {\n# 1\n}\n}");
  await expect(lines(page)).toContainText([/^ {4}state b {$/, /^ {6}# 1$/, /^ {4}}$/, /^}$/]);
});

test("a suggestion is taken from the tooltip, and one undo takes it back", async ({ page, play }) => {
  await edit(page, play, `${START}do attack(scroe)`);
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-tooltip").getByRole("button", { name: /score/ }).click();
  await expect(lines(page).last()).toHaveText("do attack(score)");
  await expect(findings(page)).toBeEmpty();
  await page.getByRole("textbox", { name: "Brain" }).press("ControlOrMeta+z");
  await expect(lines(page).last()).toHaveText("do attack(scroe)");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a tap moves a dead rule above the one that beats it", async ({ page, play }) => {
    await edit(page, play, DEAD);
    const fix = findings(page).getByRole("button", { name: "Move the rule above line 4" });
    await expect(fix).toBeEnabled();
    expect(await misfits(page)).toEqual([]);
    await fix.tap();
    await expect(lines(page)).toContainText(["# Rare.", "exists(score) -> b", "has_flag -> a"]);
    await expect(findings(page)).toBeEmpty();
  });
});
