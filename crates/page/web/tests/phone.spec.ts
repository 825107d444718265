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
    const stick = await page.locator(".stick").boundingBox();
    const before = await gap();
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

/** The controls that are off the screen or too small for a finger, and whatever is too wide for its box. */
function misfits() {
  const top = document.querySelector("dialog[open]") ?? document;
  const all = (selector) =>
    [...top.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const isMisfit = (control) => {
    const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
    const isOffScreen = left < 0 || right > innerWidth || top < 0 || bottom > innerHeight;
    return Math.min(width, height) < 43.9 || (isOffScreen && !control.closest("dialog .content"));
  };
  const wide = all(".panel, .content, pre").filter((box) => box.scrollWidth > box.clientWidth);
  return [...all("button, input, select, a").filter(isMisfit), ...wide].map((element) =>
    element.outerHTML.slice(0, 120),
  );
}

for (const [width, height] of [
  [320, 568],
  [568, 320],
]) {
  test.describe(`at ${width} by ${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });

    test("every control is on the screen and large enough to tap, and errors wrap", async ({
      page,
      play,
    }) => {
      const tap = (name) => page.getByRole("button", { name, exact: typeof name === "string" }).tap();
      const check = async (shown) => {
        await expect(shown).toBeVisible();
        expect(await page.evaluate(misfits)).toEqual([]);
      };
      await play("--seed 1");
      await check(page.getByRole("button", { name: /Host or join/ }));
      await tap(/Capture the Flag/);
      await tap("Red 2");
      await check(page.getByRole("button", { name: "Take over" }));
      await tap("Take over");
      await check(page.getByRole("button", { name: "Attack" }));
      await tap("Help");
      await check(page.getByRole("dialog"));
      await tap("Close");

      await tap("Choose the match");
      const settings = page.getByRole("textbox", { name: "Settings" });
      await settings.fill(`${"long_".repeat(30)}=1`);
      await tap("Start");
      await check(page.getByRole("dialog").getByRole("alert"));
      await settings.fill("match_seconds=1");
      await tap("Start");
      await check(page.getByRole("region", { name: "Result" }));

      await page.evaluate(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([`${"#".repeat(99)}?`], "wide.layout"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      });
      await check(page.getByRole("alert"));
    });
  });
}
