import { expect } from "@playwright/test";
import { headless, test, untilTick } from "./hivestate";

test("the third bee is born once pollen has come home", async ({ page, play }) => {
  await play("--seed 1");
  await expect(page.getByRole("button", { name: /Bees/ })).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("button", { name: /Bees/ })).toHaveAttribute("aria-current", "true");
  await page.keyboard.press("Enter");
  const bees = page.getByLabel("Bees", { exact: true });
  await expect(bees).toHaveText(/^[0-2]$/);

  await page.keyboard.press("+");
  await page.keyboard.press("+");
  await expect
    .poll(async () => Number(await bees.textContent()), { intervals: [100] })
    .toBeGreaterThanOrEqual(3);
  await expect(page.locator(".tag.bee").nth(2)).toHaveText(/explore|approach|gather|return_home/);
  expect(Number.parseInt(await page.getByText("brought home").textContent(), 10)).toBeGreaterThanOrEqual(5);
});

test("a click on the ground plants a flower, whose pollen comes home", async ({ page, play }) => {
  const settings = [
    "flowers=0",
    "flower_pollen_min=3",
    "flower_pollen_max=3",
    "sight=200",
    "starting_bees=1",
    "max_bees=1",
  ];
  await play(`bees --seed 1 --set ${settings.join(" --set ")}`);
  await untilTick(page, 1);
  // Of these two, at most one can land on the bee.
  await page.mouse.click(250, 420);
  await page.mouse.click(750, 420);
  await page.keyboard.press("+");
  await expect(page.getByLabel("Pollen in the hive")).toHaveText(/^1[36]$/);
});

test("the swarm preset shows two thousand bees, and ends with the hash of the headless run", async ({
  page,
  play,
}) => {
  await play("bees --seed 2 --seconds 2");
  await untilTick(page, 1);
  await page.keyboard.press("o");
  await page.getByRole("combobox", { name: "Preset" }).selectOption("swarm");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(page.getByLabel("Bees", { exact: true })).toHaveText("2000");
  const { hash } = headless("bees --seed 2 --seconds 2 --preset swarm");
  await expect(page.getByRole("region", { name: "Result" })).toContainText(hash);
});
