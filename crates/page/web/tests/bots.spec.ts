import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { BINARY, test, untilTick } from "./hivestate";

/** The starter, with this line at the top of each think. */
function starter(file, line) {
  execFileSync(BINARY, ["new", "ctf", file], { stdio: "ignore" });
  writeFileSync(file, readFileSync(file, "utf8").replace("self.thief = next", `${line}\n        $&`));
  return file;
}

test("the inspector shows a bot's reason and its log for each tick, and the result shows its fault", async ({
  page,
  play,
}, info) => {
  const bot = starter(
    info.outputPath("bot.py"),
    "print('<b>tick', agents[0].tick); assert agents[0].tick < 60",
  );
  await play(`ctf --seed 1 --red ${bot} --bank-ms 600000 --at 40`);
  await untilTick(page, 40);
  await page.keyboard.press("l");
  const why = page.getByRole("tabpanel");
  await expect(why).toContainText("<b>tick 39");
  await expect(why).toContainText(/nobody is near|is on the way/);
  await page.keyboard.press(",");
  await expect(why).toContainText("<b>tick 38");
  await page.keyboard.press("Space");
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText("Blue wins!");
  await expect(result).toContainText("The bot of red forfeits: it crashed");
  await expect(result).toContainText("AssertionError");
});

test("a tournament's report stands alone, and its heat map leads to a match that can be watched", async ({
  page,
  play,
}, info) => {
  const entries = info.outputDir;
  const out = info.outputPath("out");
  execFileSync(BINARY, ["new", "ctf", info.outputPath("<img src=x>.brain")], { stdio: "ignore" });
  starter(info.outputPath("raider.py"), "pass");
  execFileSync(BINARY, ["tournament", entries, "--out", out, "--matches", "2", "--seconds", "3"], {
    stdio: "ignore",
  });
  await page.goto(String(pathToFileURL(`${out}/report.html`)));
  await expect(page.locator("#standings")).toContainText("<img src=x>");
  await page.locator("#heat a").first().click();
  const number = page.locator("details td").first();
  await expect(number).toBeVisible();
  await play(`${out} --match ${await number.textContent()}`, { command: "replay" });
  await expect(page.getByRole("region", { name: "Result" })).toContainText("A draw");
});
