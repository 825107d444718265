import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

export const RAIDER = `brain raider for ctf
when has_flag -> run_home
otherwise -> raid
state raid { do move_to(first(enemy_flag, enemy_flag_stand)) }
state run_home { do move_to(own_base) }
do collect(enemy_flag) if enemy_flag.in_reach and not enemy_flag.carried
`;
export const SITTER = "brain sitter for ctf\nstate sitting {}\n";

export const editor = (page) => page.getByRole("textbox", { name: "Brain" });
export const report = (page) => page.getByRole("region", { name: "Report" });
export const press = (scope, name) =>
  scope.getByRole("button", { name, exact: typeof name === "string" }).click();

export async function writeABrain(page) {
  await press(page, "Write a brain");
  await expect(editor(page)).toContainText("brain starter for ctf");
}

export async function downloaded(page, click) {
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: file.suggestedFilename(), mimeType: "", buffer: readFileSync(await file.path()) };
}

export async function choose(page, button, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(files);
}

/** A browser with nothing stored. */
export async function freshProfile(browser, site, address) {
  const profile = await browser.newContext({ viewport: { width: 1200, height: 640 } });
  site.watch(profile);
  const page = await profile.newPage();
  const url = new URL(address);
  url.search = "quality=minimal";
  await page.goto(url.href);
  return page;
}
