import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { tick } from "./hivestate";

export const MINE = `brain mine for ctf
when time < 1s -> early
when time > 2s -> late
when hp > 50 -> healthy
state early {}
state healthy {}
state late {}
`;

/** A file in the test's own folder, by a path that has no spaces. */
export function brainFile(text, subfolder = "") {
  const folder = `test-results/files-${test.info().testId}${subfolder}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/mine.brain`, text);
  return `${folder}/mine.brain`;
}

export const rule = (page, line) =>
  page
    .getByRole("list", { name: "Rules" })
    .getByRole("listitem")
    .filter({ has: page.getByRole("button", { name: String(line), exact: true }) });
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const redOne = (page) => page.getByRole("button", { name: "Red 1", exact: true });

/** A slider takes a value past its end as its end, and the page learns of the end a little late. */
export async function slideTo(page, wanted) {
  const slider = page.getByRole("slider", { name: "Scrub" });
  await expect.poll(async () => Number(await slider.getAttribute("max"))).toBeGreaterThanOrEqual(wanted);
  await slider.fill(String(wanted));
}

export async function scrubTo(page, wanted) {
  await slideTo(page, wanted);
  await expect.poll(() => tick(page)).toBe(wanted);
}

export async function retype(page, text) {
  await page.getByRole("textbox", { name: "Brain" }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** The controls that are too small for a finger, and whatever sticks out sideways. */
export function misfits(page) {
  return page.locator(".drawer, .scrubber").evaluateAll((parts) =>
    parts.flatMap((part) => {
      const all = (selector) =>
        [...part.querySelectorAll(selector)].filter((element) => element.checkVisibility());
      const small = all("button, input, summary, [role=switch]").filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return Math.min(width, height) < 43.9;
      });
      const rows = [part, ...all(":scope > *, .findings")];
      const wide = rows.filter((row) => row.scrollWidth > row.clientWidth);
      return [...small, ...wide].map((element) => element.outerHTML.slice(0, 100));
    }),
  );
}
