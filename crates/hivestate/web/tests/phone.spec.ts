import { expect } from "@playwright/test";
import { test, tick, untilTick } from "./hivestate";

/** Where an agent's tag is across the screen. */
async function across(page, agent) {
  return (await page.locator(".world-tags .anchored").nth(agent).boundingBox()).x;
}

async function expectEveryButtonInSight(page) {
  for (const button of await page.getByRole("button").all())
    await expect(button).toBeInViewport({ ratio: 1 });
}

test.describe("upright", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("every control is on the screen, and the stick moves an agent", async ({ page, play }) => {
    await play("--red idle --blue idle");
    await page.getByRole("button", { name: /Capture the Flag/ }).tap();
    await page.getByRole("button", { name: "Red 2" }).tap();
    await page.getByRole("button", { name: "Take over" }).tap();
    await expect(page.getByRole("button", { name: "Attack" })).toBeVisible();
    await expectEveryButtonInSight(page);

    const gap = async () => (await across(page, 2)) - (await across(page, 0));
    await untilTick(page, (await tick(page)) + 45);
    const [stick, before] = [await page.locator(".stick").boundingBox(), await gap()];
    await page.mouse.move(stick.x + stick.width - 5, stick.y + stick.height / 2);
    await page.mouse.down();
    await expect.poll(gap).toBeGreaterThan(before + 120);
  });

  test("a long dialog opens at its top with its buttons in sight, and the editor has room", async ({
    page,
    play,
  }) => {
    await play("ctf --red flawed --level ravine --seed 0 --at 301");
    await page.getByRole("region", { name: "Timeline" }).getByText("Red 2", { exact: true }).tap();
    await expect(page.getByRole("list", { name: "Rules" }).locator(".held, .fired")).toBeInViewport();
    await page.getByRole("button", { name: "Help" }).tap();
    const close = page.getByRole("button", { name: "Close", exact: true });
    for (const shown of [close, page.getByRole("dialog").locator("p"), page.getByText("Two fingers")])
      await expect(shown).toBeInViewport({ ratio: 1 });
    await close.tap();
    await page.getByRole("button", { name: "Choose the match" }).tap();
    await expect(page.getByRole("button", { name: "Start", exact: true })).toBeInViewport({ ratio: 1 });
    await close.tap();
    await page.getByRole("tab", { name: "Edit" }).tap();
    await expect.poll(async () => (await page.locator(".editor").boundingBox()).height).toBeGreaterThan(300);
  });
});

test.describe("on its side", () => {
  test.use({ viewport: { width: 667, height: 340 }, hasTouch: true, isMobile: true });

  test("every game can be picked, and the editor has room", async ({ page, play }) => {
    await play("--red flawed");
    const card = page.getByRole("button", { name: /Capture the Flag/ });
    await expect(card).toBeVisible();
    await expectEveryButtonInSight(page);
    await card.tap();
    await page.getByRole("button", { name: "Workshop" }).tap();
    await page.getByRole("tab", { name: "Edit" }).tap();
    await expect.poll(async () => (await page.locator(".editor").boundingBox()).height).toBeGreaterThan(240);
    await expect(page.getByRole("button", { name: /Play on from here/ })).toBeInViewport({ ratio: 1 });
  });
});
