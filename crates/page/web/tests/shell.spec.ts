import { expect } from "@playwright/test";
import { test, tick, untilTick } from "./hivestate";

test("the keyboard pauses, steps, restarts, opens the help and goes back to the title", async ({
  page,
  play,
}) => {
  await play("ctf --seed 1");
  await untilTick(page, 60);
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  // The picture runs a little behind the server, and has caught up once it stands still.
  let pausedAt = -1;
  const standsStill = async () => {
    const before = pausedAt;
    pausedAt = await tick(page);
    return pausedAt === before;
  };
  await expect.poll(standsStill, { intervals: [1000] }).toBe(true);
  await page.keyboard.press(".");
  await expect.poll(() => tick(page)).toBe(pausedAt + 1);

  await page.keyboard.press("n");
  await expect(page.getByRole("button", { name: "New seed" })).not.toHaveText("Seed 1");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Reset the camera");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Leave" }).click();
  await expect(page.getByRole("heading", { name: "Hivestate" })).toBeVisible();
});

test("a key that is pressed the moment the cards appear starts a match", async ({ page, play }) => {
  await page.addInitScript(() => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(".card")) return;
      watcher.disconnect();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "x", bubbles: true }));
    });
    watcher.observe(document, { childList: true, subtree: true });
  });
  await play("--seed 1");
  await expect(page.getByLabel("Red score")).toBeVisible();
});

test("the mute is remembered", async ({ page, play }) => {
  await play("ctf");
  await page.getByRole("button", { name: "Mute" }).click();
  await page.reload();
  await expect(page.getByRole("button", { name: "Turn sound on" })).toBeVisible();
});

test("a lost connection is shown, with a way back", async ({ page, play }) => {
  const { port, stop } = await play("ctf --seed 1");
  await untilTick(page, 1);
  await stop();
  await expect(page.getByRole("alert")).toContainText("The connection is lost");
  const stoppedAt = await tick(page);
  await play("ctf", { port, visit: false });
  await page.getByRole("button", { name: "Connect again" }).click();
  await untilTick(page, stoppedAt + 30);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("without WebGL the page says so", async ({ page, play }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await play("ctf");
  await expect(page.getByRole("alert")).toContainText("no WebGL");
});
