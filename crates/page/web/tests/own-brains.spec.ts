import { expect } from "@playwright/test";
import { test } from "./hivestate";
import { editor, press, RAIDER, report, SITTER, writeABrain } from "./own-brains";
import { misfits, redOne, retype, tab } from "./workshop";

test("in the program's page, a brain is written, compared and shared", async ({ page, play }) => {
  await play("--seed 1");
  await writeABrain(page);
  await retype(page, SITTER);
  await press(page, "Run it");
  await expect(redOne(page)).toContainText("sitting");
  await tab(page, "Test");
  await press(page, "Is it better than the version before?");
  await expect(report(page)).toContainText("my brain is worse than my brain of");

  await redOne(page).click();
  await press(page, "Share this moment");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto("about:blank");
  await page.goto(link.replace("#", "?quality=minimal#"));
  await expect(page.getByRole("tabpanel", { name: "Why" })).toContainText("Red 1 sitting");
});

test("text that an earlier release has stored becomes a brain, once", async ({ page, play }) => {
  await page.addInitScript(
    ([raider, sitter]) => {
      localStorage["hivestate.draft.ctf.0.classic"] = JSON.stringify({ text: raider, base: "brain classic" });
      localStorage["hivestate.drafts.ctf.file./class/ada.brain"] = JSON.stringify([
        { text: sitter, base: "", typedAt: 5 },
      ]);
    },
    [RAIDER, SITTER],
  );
  await play("--seed 1");
  await press(page, "Your brains (2)");
  await press(page.getByRole("listitem", { name: "ada edited" }), "Delete");
  page.once("dialog", (question) => question.accept());
  await press(page, "Erase for good");
  await page.reload();
  await press(page, "Your brains (1)");
  await press(page, /^classic edited/);
  await expect(editor(page)).toContainText("brain raider");
  await expect(redOne(page)).toContainText("raid");
});

test("brains and progress in their first stored form keep opening", async ({ page, play }) => {
  const stored = {
    "hivestate.brain.7": {
      name: "Move",
      game: "ctf",
      createdAt: 1,
      challenge: { course: "", file: "01-move.scenario" },
    },
    "hivestate.version.8": { brain: "7", text: RAIDER, at: 2 },
    "hivestate.version.9": { brain: "7", text: SITTER, at: 3 },
    'hivestate.passed.["","01-move.scenario"]': 4,
    "hivestate.course.own": [["own.scenario", "game = 'bees'\nexpect = ['emits pollen_deposited']"]],
    "hivestate.brain.damaged": null,
  };
  await page.addInitScript((records) => {
    for (const [key, value] of Object.entries(records)) localStorage[key] = JSON.stringify(value);
  }, stored);
  await play("--seed 1");
  await press(page, "Challenges");
  await expect(page.getByRole("listitem", { name: "own.scenario" })).toBeVisible();
  await press(page, /^1\. Move ✓ passed/);
  await press(page, "Edit the brain");
  await expect(editor(page)).toContainText("brain sitter");
  await tab(page, "Test");
  await press(page, "Go back to it");
  await expect(editor(page)).toContainText("brain raider");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("a challenge fits, and its failure can be read", async ({ page, play }) => {
    await play("--seed 1");
    await press(page, "Challenges");
    await press(page, /^1\. Move/);
    await expect(page.getByText("Goal.")).toBeInViewport();
    expect(await misfits(page)).toEqual([]);
    await press(page, "Edit the brain");
    await expect(editor(page)).toBeInViewport();
    await expect(page.getByText("Goal.")).toBeInViewport();
    expect(await misfits(page)).toEqual([]);
    await press(page, /^Check/);
    await expect(page.getByText("came no nearer")).toBeInViewport({ ratio: 1 });
    await press(page, "Back to the editor");
    await press(page, "Run it");
    await expect(page.getByRole("tabpanel", { name: "Task" })).toBeVisible();
    await page.setViewportSize({ width: 760, height: 390 });
    await tab(page, "Edit");
    await retype(page, "brain mine for ctf\nmove_to(enemy_base)");
    await expect(page.getByRole("list", { name: "Findings" }).getByText("needs `do`")).toBeInViewport();
    await page.setViewportSize({ width: 360, height: 700 });
    await tab(page, "Test");
    expect(await misfits(page)).toEqual([]);
  });
});
