import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { asset, test } from "./site";

const firstGame = (page) => page.getByRole("button", { name: /Capture the Flag/ });

for (const [part, pattern, message] of [
  ["engine", /^engine.*\.bin$/, "The engine could not be loaded (the host answered 404)"],
  ["worker", /^worker.*\.js$/, "The engine's script could not be loaded"],
  ["script", /^index.*\.js$/, "A file could not be loaded"],
  ["style sheet", /^index.*\.css$/, "A file could not be loaded"],
]) {
  test(`a site without its ${part} says so, and loads once that is back`, async ({ page, site }) => {
    site.expectedErrors.push(/404/);
    const file = asset(site, pattern);
    const bytes = readFileSync(file);
    rmSync(file);
    await site.open();
    await expect(page.getByRole("alert")).toContainText(message);
    writeFileSync(file, bytes);
    await page.getByRole("button", { name: "Load it again" }).click();
    await expect(firstGame(page)).toBeVisible();
  });
}

for (const [flaw, spoil] of [
  ["cut short", (bytes) => bytes.subarray(0, 100_000)],
  ["replaced by the host's own page", () => "<!doctype html><title>Not found</title>"],
]) {
  test(`an engine that is ${flaw} is called damaged`, async ({ page, site }) => {
    const file = asset(site, /^engine.*\.bin$/);
    writeFileSync(file, spoil(readFileSync(file)));
    await site.open();
    await expect(page.getByRole("alert")).toContainText("The engine's file is damaged");
  });
}

test("a browser with no WebAssembly is told so", async ({ page, site }) => {
  const worker = asset(site, /^worker.*\.js$/);
  writeFileSync(worker, `delete globalThis.WebAssembly;${readFileSync(worker)}`);
  await site.open();
  await expect(page.getByRole("alert")).toContainText("has WebAssembly turned off");
});

test("a site that is opened from the disk says how to serve it", async ({ page, site }) => {
  site.expectedErrors.push(/CORS|ERR_FAILED|Content Security Policy/);
  await page.goto(String(pathToFileURL(join(site.folder, "index.html"))));
  await expect(page.getByRole("alert")).toContainText("python3 -m http.server");
});

test("the engine is asked for before the page's script has come, and the wait is shown", async ({
  page,
  site,
}) => {
  const held = {};
  await page.route(/index.*\.js$/, (route) => Object.assign(held, { script: route }));
  await page.route(/engine.*\.bin$/, (route) => Object.assign(held, { engine: route }));
  await page.goto(`${site.url}?quality=minimal`, { waitUntil: "commit" });
  await expect.poll(() => Object.keys(held).sort()).toEqual(["engine", "script"]);
  const loading = page.getByRole("heading", { name: "Loading Hivestate" });
  await expect(loading).toBeVisible();
  await held.script.continue();
  await expect(page.locator("#app").getByRole("heading", { name: "Loading Hivestate" })).toBeVisible();
  await held.engine.continue();
  await expect(firstGame(page)).toBeVisible();
  await expect(loading).toHaveCount(0);
});
