import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect } from "@playwright/test";
import { BINARY, test, tick, untilTick } from "./hivestate";
import { brainFile, MINE, retype, rule, scrubTo, tab } from "./workshop";

// A match that is paused on a small level leaves the cores to the page.
const PAUSED = "--blue idle --level tests/lane.level --at 90";

const editor = (page) => page.getByRole("textbox", { name: "Brain" });
const state = (page) => page.getByLabel("State of the text");
const button = (page, name) => page.getByRole("button", { name, exact: true });
const otherTexts = (page) => page.getByRole("list", { name: "Other unsaved texts" }).getByRole("button");

async function append(page, text) {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

/** Answers the page's questions from now on, and gathers them. */
function answer(page, isYes) {
  const questions = [];
  page.removeAllListeners("dialog");
  page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    return isYes ? dialog.accept() : dialog.dismiss();
  });
  return questions;
}

test.use({ viewport: { width: 900, height: 500 } });

test("Edit and the links of Why show the brain that was running at the tick", async ({ page, play }) => {
  await play(`ctf --red ${brainFile(MINE)} ${PAUSED}`);
  await tab(page, "Edit");
  await retype(page, `# moved\n# down\n${MINE}`);
  await page.keyboard.press("ControlOrMeta+Enter");
  await untilTick(page, 110);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("region", { name: "Timeline" }).getByLabel("Save a recording").click(),
  ]);
  const followLink = async (at, line) => {
    await scrubTo(page, at);
    await page.getByLabel("Lane of agent 0").click();
    await tab(page, "Why");
    await expect(rule(page, line)).toContainText("time");
    await rule(page, line).getByRole("button").click();
    await expect(page.locator(".cm-activeLine")).toHaveText("when time > 2s -> late");
  };

  await followLink(80, 3);
  await expect(editor(page)).not.toContainText("moved");
  await button(page, "Back to your text").click();
  await expect(editor(page)).toContainText("moved");
  await expect(page.locator(".cm-activeLine")).toHaveText("when time > 2s -> late");

  await play(`${await saved.path()} --at 100`, { command: "replay" });
  await untilTick(page, 100);
  await followLink(100, 5);
  await expect(state(page)).toHaveText("This text is playing.");
  await scrubTo(page, 80);
  await expect(editor(page)).not.toContainText("moved");
  await expect(state(page)).toHaveText("This text is playing.");
  // The edit came at this tick, just after the think.
  await followLink(90, 3);
});

test("typing on after a save is no conflict, and neither Revert nor another tab of the workshop loses it", async ({
  page,
  play,
}) => {
  const file = brainFile(MINE);
  const questions = answer(page, false);
  await play(`ctf --red ${file} ${PAUSED}`);
  await tab(page, "Edit");
  await append(page, "# one");
  // Both in one task, so that no answer from the server can come between them.
  await editor(page).evaluate((box) => {
    const isMac = navigator.platform.startsWith("Mac");
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "s", ctrlKey: !isMac, metaKey: isMac }));
    document.execCommand("insertText", false, " two");
  });
  await expect(page.getByRole("tab", { name: "Compare" })).toBeVisible();
  await expect(state(page)).toHaveText("This text is not the one that is playing. It is not saved.");
  expect(readFileSync(file, "utf8")).toBe(`${MINE}# one`);

  await button(page, "Revert").click();
  expect(questions).toEqual([`Throw away your changes to ${file}?`]);
  await expect(editor(page)).toContainText("# one two");
  answer(page, true);
  await button(page, "Revert").click();
  await expect(editor(page)).not.toContainText("two");

  await tab(page, "Senses");
  await tab(page, "Edit");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toContainText("# one two");
});

test("a broken file's errors show beside unsaved text, and going back says that the file differs", async ({
  page,
  play,
}) => {
  const file = brainFile(MINE);
  await play(`ctf --red ${file} ${PAUSED}`);
  await tab(page, "Edit");
  await append(page, "# unsaved");
  writeFileSync(file, MINE.replace("hp", "hpp"));
  await page.getByRole("button", { name: /mine.brain, line 4: unknown name `hpp`/ }).click();
  await expect(page.locator(".cm-activeLine")).toHaveText("when hpp > 50 -> healthy");
  await button(page, "Back to your text").click();
  await expect(editor(page)).toContainText("# unsaved");

  const questions = answer(page, true);
  await button(page, "Save").click();
  expect(questions).toEqual([`${file} has changed since you began this edit. Overwrite it?`]);
  await tab(page, "Compare");
  await button(page, "Go back to the old").click();
  await button(page, `The brain that plays is not the one in ${file}.`).click();
  await expect(state(page)).toContainText("This text is playing at this tick.");
  await button(page, "Edit this one").click();
  await button(page, "Save").click();
  await expect(state(page)).toHaveText("This text is playing.");
  expect(readFileSync(file, "utf8")).toBe(MINE);
});

test("two tabs of the browser each keep their own text, which outlasts them", async ({
  page,
  context,
  play,
}) => {
  await play(`ctf --red ${brainFile(MINE)} ${PAUSED}`);
  const openTab = async () => {
    const opened = await context.newPage();
    await opened.goto(page.url());
    await tab(opened, "Edit");
    return opened;
  };
  await tab(page, "Edit");
  await append(page, "# first");
  const second = await openTab();
  await expect(editor(second)).toContainText("# first");
  await retype(second, `${MINE}# second`);
  await page.reload();
  await tab(page, "Edit");
  await expect(editor(page)).toContainText("# first");

  await second.close();
  await otherTexts(page).click();
  await expect(editor(page)).toContainText("# second");
  await otherTexts(page).click();
  await expect(editor(page)).toContainText("# first");
});

test("unsaved text belongs to one file, and what the first release kept is still found", async ({ page }) => {
  let server = null;
  let port = "0";
  const serve = async (file) => {
    await page.goto("about:blank");
    if (server?.kill()) await once(server, "exit");
    const line = `play ctf --red mine.brain --blue idle --at 1 --no-open --port ${port}`;
    server = spawn(resolve(BINARY), line.split(" "), { cwd: dirname(file) });
    const address = new URL(String((await once(server.stdout, "data"))[0]));
    port = address.port;
    address.search = "quality=minimal";
    await page.goto(String(address));
    await untilTick(page, 1);
  };
  const here = brainFile(MINE, "/here");
  try {
    await serve(here);
    await page.evaluate((base) => {
      const keep = (key, draft) => localStorage.setItem(`hivestate.draft.ctf.${key}`, JSON.stringify(draft));
      keep("file.mine.brain", { text: `${base}# from the release`, base });
      keep("1.idle", { text: "# begun from another text", base: "brain other" });
    }, MINE);
    await tab(page, "Edit");
    await append(page, ", and more");
    await button(page, "blue: idle").click();
    await expect(editor(page)).toContainText("brain idle");
    await otherTexts(page).click();
    await expect(editor(page)).toHaveText("# begun from another text");

    await serve(brainFile(MINE, "/there"));
    await tab(page, "Edit");
    await expect(state(page)).toHaveText("This text is playing.");
    await expect(otherTexts(page)).toHaveCount(0);

    await serve(here);
    await page.evaluate(() => sessionStorage.clear());
    await tab(page, "Edit");
    await expect(editor(page)).toContainText("# from the release, and more");
  } finally {
    server?.kill();
  }
});

test("the tutorial's way to play on works straight after a save in the editor", async ({ page, play }) => {
  const tutorial = readFileSync("../../../docs/tutorial.md", "utf8");
  const [, verb, control] = /(Press|Click) \**(\w+)\**[^.]* to play on/.exec(tutorial);
  await play(`ctf --red ${brainFile(MINE)} ${PAUSED}`);
  await tab(page, "Edit");
  await append(page, "# saved");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(state(page)).toHaveText("This text is playing.");
  await (verb === "Press" ? page.keyboard.press(control) : button(page, control).click());
  await expect.poll(() => tick(page)).toBeGreaterThan(90);
  await expect(state(page)).toHaveText("This text is playing.");
});
