import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { headless, test, tick, untilTick } from "./hivestate";

/** Where an agent's tag is across the screen. */
async function across(page, agent) {
  return (await page.locator(".world-tags .anchored").nth(agent).boundingBox()).x;
}

test("a capture is watched, and the page ends with the score and the hash of the headless match", async ({
  page,
  play,
}) => {
  const match = "--seed 11 --set captures_to_win=2";
  const { score, winner, hash } = headless(`ctf ${match}`);
  await play(match);
  await expect(page.getByRole("button", { name: /Capture the Flag/ })).toBeVisible();
  await page.keyboard.press("x");
  await expect(page.getByLabel("Red score")).toHaveText("0");
  for (let faster = 0; faster < 3; faster += 1) await page.getByRole("button", { name: "Faster" }).click();

  await expect(page.getByRole("list", { name: "Events" })).toContainText("scored!");
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText(winner === "red" ? "Red wins!" : "Blue wins!");
  await expect(page.getByLabel("Red score")).toHaveText(String(score.red));
  await expect(page.getByLabel("Blue score")).toHaveText(String(score.blue));
  await expect(result).toContainText(hash);
});

test("minds, level and seed are chosen on the page, and a mistake there is explained", async ({
  page,
  play,
}) => {
  await play("ctf");
  await untilTick(page, 1);
  await page.keyboard.press("o");
  await page.getByLabel("Mind of red").selectOption("veteran");
  await page.getByLabel("Mind of blue").selectOption("random");
  await page.getByRole("combobox", { name: "Level" }).selectOption("warren");
  await page.getByRole("textbox", { name: "Seed" }).fill("18446744073709551615");
  await page.getByRole("textbox", { name: "Settings" }).fill("<b>x</b>=1");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("unknown setting `<b>x</b>`");

  await page.getByRole("textbox", { name: "Settings" }).fill("match_seconds = 3");
  await page.keyboard.press("Enter");
  const { hash } = headless(
    "ctf --red veteran --blue random --level warren --seed 18446744073709551615 --set match_seconds=3",
  );
  await expect(page.getByRole("region", { name: "Result" })).toContainText(hash);
});

test("a click watches an agent, and a person can take it over and score with it", async ({ page, play }) => {
  await play("ctf --red idle --blue idle --level tests/lane.level --set team_size=1");
  await untilTick(page, 1);
  const head = await page.locator(".world-tags .anchored").first().boundingBox();
  await page.mouse.click(head.x, head.y + 20);
  await expect(page.getByRole("region", { name: "Watched agent" })).toContainText("Red 1");
  await page.getByRole("button", { name: "Take over" }).click();
  await expect(page.getByRole("button", { name: "Red 1" })).toContainText("you");

  await page.keyboard.down("ArrowRight");
  await expect(page.getByRole("list", { name: "Events" })).toContainText("Red 1 took the blue flag");
  await page.keyboard.up("ArrowRight");
  await page.keyboard.down("a");
  await expect(page.getByLabel("Red score")).toHaveText("1");
  await page.keyboard.up("a");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Red 1" })).toContainText("idle");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("every control is on the screen, and the stick moves an agent", async ({ page, play }) => {
    await play("--red idle --blue idle");
    await page.getByRole("button", { name: /Capture the Flag/ }).tap();
    await page.getByRole("button", { name: "Red 2" }).tap();
    await page.getByRole("button", { name: "Take over" }).tap();
    await expect(page.getByRole("button", { name: "Attack" })).toBeVisible();
    for (const button of await page.getByRole("button").all())
      await expect(button).toBeInViewport({ ratio: 1 });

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

test("a dropped map is played as it is with no page, and a broken one is explained", async ({
  page,
  play,
}, info) => {
  const drop = (name, text) =>
    page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      { name, text },
    );
  const maze = "##############\n#a....##....x#\n#.##......##.#\n#b....##....y#\n##############\n";
  writeFileSync(info.outputPath("maze.layout"), maze);
  const match = "ctf --seed 2 --seconds 4";
  await play(match);
  await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
  await drop("maze.layout", maze);
  const { hash } = headless(`${match} --level ${info.outputPath("maze.layout")}`);
  await expect(page.getByRole("region", { name: "Result" })).toContainText(hash);
  await drop("maze.layout", maze.replace("y", "?"));
  await expect(page.getByRole("alert")).toContainText("maze.layout:4:13");
});
