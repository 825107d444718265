import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { zipSync } from "fflate";
import { tick } from "./hivestate";
import { choose, editor, press, report } from "./own-brains";
import { test } from "./site";
import { retype } from "./workshop";

test.use({ viewport: { width: 1200, height: 640 } });

const MARKUP = `<img src="x" onerror="document.title = 'run'">`;
const OWN = `game = "ctf"
against = "guard.brain"
seconds = 3
expect = ["never enters tired"]

[challenge]
title = "Stay <b>fresh</b>"
text = '''${MARKUP} Use \`after\`.'''
goal = "Never be tired."
hints = ["<script>Wait longer.</script>"]
starter = '''
brain mine for ctf
state fresh { after 1s -> tired }
state tired {}
'''
`;
const GUARD = "brain guard for ctf\n";

const brief = (page) => page.getByRole("region", { name: "Challenge", exact: true });

test("the first challenge fails with a reason, is passed, and stays passed", async ({ page, site }) => {
  await site.open();
  await press(page, "Challenges");
  await press(page, /^1\. Move/);
  await press(page, /^Check/);
  await expect(report(page)).toContainText("Not yet");
  await expect(page.getByRole("tabpanel", { name: "Why" })).toContainText("move_to");
  await press(page, /^Hint 1/);
  await expect(page.getByRole("list", { name: "Hints" }).getByRole("listitem")).toHaveCount(1);

  await press(page, "Back to the editor");
  await retype(page, "brain mine for ctf\ndo move_to enemy_base");
  await press(page, /^Check/);
  await expect(page.getByText("First mend the mistake on line 2.")).toBeVisible();
  await retype(page, readFileSync("../../games/course/answers/01-move.brain", "utf8"));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(report(page)).toContainText("Passed.");
  await page.reload();
  await expect(brief(page)).toContainText("✓ passed");
  await expect(editor(page)).toContainText("enemy_base");
  await press(page, /^Next/);
  await expect(brief(page)).toContainText(/2 of \d+/);
  await press(page, "All challenges");
  await expect(page.getByRole("dialog")).toContainText(/1 of \d+ passed/);
});

async function playOwnCourse(page) {
  await press(page, /Stay <b>fresh<\/b>/);
  await expect(brief(page)).toContainText(`${MARKUP} Use after.`);
  await press(page, /^Hint 1/);
  await expect(brief(page)).toContainText("<script>Wait longer.</script>");
  await expect(brief(page).locator("img, script, b:not([role])")).toHaveCount(0);
  await page.reload();
  await press(page, /^Check/);
  await expect(page.getByRole("tabpanel", { name: "Why" }).getByRole("heading").first()).toContainText(
    "tired",
  );
  await expect.poll(() => tick(page)).toBe(31);
}

test("a teacher's course is opened from files, and its text stays text", async ({ page, site }) => {
  const file = (name, text) => ({ name, mimeType: "", buffer: Buffer.from(text) });
  await page.goto(`${site.url}?quality=minimal#challenges`);
  await choose(page, "Open files", [file("fresh.scenario", OWN)]);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("fresh.scenario:2");
  await choose(page, "Open files", [file("fresh.scenario", OWN), file("guard.brain", GUARD)]);
  await playOwnCourse(page);
});

test("a zip archive of a course's folder is the same course, whatever it is called", async ({
  page,
  site,
}) => {
  const buffer = Buffer.from(
    zipSync({
      "Week 1/fresh.scenario": Buffer.from(OWN),
      "Week 1/guard.brain": Buffer.from(GUARD),
      "__MACOSX/._fresh.scenario": Buffer.from([0]),
    }),
  );
  await page.goto(`${site.url}?quality=minimal#challenges`);
  await choose(page, "Open files", { name: "download (1).zip", mimeType: "", buffer });
  await expect(page.getByRole("region", { name: "Week 1" })).toBeInViewport();
  await choose(page, "Open files", { name: "cut.zip", mimeType: "", buffer: buffer.subarray(0, 200) });
  await expect(page.getByRole("alert")).toContainText("cut.zip cannot be unpacked");
});

test("a course that is served beside the site is listed, and a missing file is named", async ({
  page,
  site,
}) => {
  mkdirSync(join(site.folder, "week1"));
  writeFileSync(join(site.folder, "week1/fresh.scenario"), OWN);
  writeFileSync(join(site.folder, "week1/guard.brain"), GUARD);
  const list = join(site.folder, "courses.txt");
  appendFileSync(list, "week1\\fresh.scenario\r\nweek1/guard.brain \r\nweek2/gone.scenario\r\n");
  // This is how PowerShell saves a file.
  writeFileSync(list, `\ufeff${readFileSync(list, "utf8")}`, "utf16le");
  site.expectedErrors.push(/404/);
  await page.goto(`${site.url}?quality=minimal#challenges`);
  await expect(page.getByRole("alert")).toContainText(
    /courses.txt:\d+: week2\/gone.scenario: the host answers 404/,
  );
  await playOwnCourse(page);
});

test("a plain scenario file tests a mind that is chosen for it", async ({ page, site }) => {
  await page.goto(`${site.url}?quality=minimal#challenges`);
  await choose(page, "Open files", "../../games/src/ctf/starters/starter.scenario");
  await press(page, "Test");
  await expect(report(page)).toContainText("Passed.");
  await page.getByLabel("Mind to test").selectOption("idle");
  await press(page, "Test");
  await expect(report(page)).toContainText("Not yet");
});
