import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { delayingProxy } from "./delaying-proxy";
import { headless, test, untilTick } from "./hivestate";

const MAZE = "##############\n#a....##....x#\n#.##......##.#\n#b....##....y#\n##############\n";

test.use({ viewport: { width: 720, height: 560 } });

function writeFile(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** As from a file manager. Only the browser itself can drop a folder. */
async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 100, data });
  }
}

test("the set-up and its map outlast opening the map, a reload, another level and a new server", async ({
  page,
  play,
}, info) => {
  const maze = info.outputPath("maze.layout");
  writeFile(maze, MAZE);
  const { port, stop } = await play("ctf --seconds 1");
  const { hash } = headless(`ctf --seconds 1 --seed 77 --red veteran --level ${maze}`);
  const result = page.getByRole("region", { name: "Result" });
  const level = page.getByRole("combobox", { name: "Level" });
  const start = page.getByRole("button", { name: "Start", exact: true });
  await untilTick(page, 1);
  await page.keyboard.press("o");
  await page.getByLabel("Mind of red").selectOption("veteran");
  await page.getByRole("textbox", { name: "Seed" }).fill("77");
  const picking = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /Open a map/ }).click();
  await (await picking).setFiles(maze);
  await expect(level).toHaveValue("maze.layout");
  await start.click();
  await expect(result).toContainText(hash);
  await page.reload();
  await expect(result).toContainText(hash);

  await page.keyboard.press("o");
  await level.selectOption("warren");
  await start.click();
  await expect(result).not.toContainText(hash);
  await page.keyboard.press("o");
  await level.selectOption("maze.layout");
  await start.click();
  await expect(result).toContainText(hash);

  await stop();
  await page.keyboard.press("o");
  await expect(page.getByRole("dialog").getByRole("button", { name: /Connection lost/ })).toBeVisible();
  await page.keyboard.press("Escape");
  await play("ctf --seconds 2", { port, visit: false });
  await page.getByRole("button", { name: "Connect again" }).click();
  await expect(result).toContainText(
    headless(`ctf --seconds 2 --seed 77 --red veteran --level ${maze}`).hash,
  );
});

test("a dropped folder is read, its map's walls are asked for, and a brain opens", async ({
  page,
  play,
}, info) => {
  const layer = (name, tile) => ({ name, width: 10, height: 10, data: Array.from({ length: 100 }, tile) });
  const map = {
    orientation: "orthogonal",
    width: 10,
    height: 10,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [{ firstgid: 1, source: "../art/tiles.tsj" }],
    layers: [layer("Grass", () => 1), layer("Rocks", (_, cell) => Number(cell === 44))],
  };
  const yard = info.outputPath("game/maps/yard.tmj");
  writeFile(yard, JSON.stringify(map));
  writeFile(info.outputPath("game/art/tiles.tsj"), '{ "tilewidth": 8, "tileheight": 8 }');
  writeFile(info.outputPath("game/art/tiles.png"), "not needed");
  writeFile(info.outputPath("game/__MACOSX/maps/._yard.tmj"), "clutter");
  writeFile(info.outputPath("mine.brain"), "brain mine for ctf");
  await play("ctf --seed 2 --seconds 1");
  await untilTick(page, 1);
  await drop(page, info.outputPath("game"));
  await page.getByRole("checkbox", { name: "Rocks" }).check();
  await page.getByLabel("Scale").fill("3");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const { hash } = headless(`ctf --seed 2 --seconds 1 --level ${yard} --walls Rocks --scale 3`);
  await expect(page.getByRole("region", { name: "Result" })).toContainText(hash);

  await drop(page, info.outputPath("mine.brain"));
  await expect(page.getByRole("button", { name: "red: mine" })).toBeVisible();
});

test("on a slow link every tap on Faster counts, and Esc asks before it drops the match", async ({
  page,
  play,
}) => {
  const { port } = await play("bees", { visit: false });
  await page.goto(`http://127.0.0.1:${await delayingProxy(port, 300, 0)}/?quality=minimal`);
  await untilTick(page, 1);
  await page.getByRole("button", { name: "Faster" }).evaluate(async (faster) => {
    for (let taps = 0; taps < 4; taps += 1) {
      faster.click();
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  });
  await expect(page.getByLabel("Speed")).toHaveText("16×");

  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog", { name: "Leave this match?" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByLabel("Speed")).toHaveText("16×");
});
