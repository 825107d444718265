import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { overhear, test, tick, untilTick } from "./hivestate";

test("alone, play starts at once, and a loss shows the time, the best time and a rematch", async ({
  page,
  play,
}) => {
  await play("professor --set sight=100 --set student_speed=9");
  const result = page.getByRole("region", { name: "Result" });
  const questions = readFileSync("../../games/src/professor/questions.txt", "utf8").split("\n");
  expect(questions.filter(Boolean)).toContain(await page.locator(".bubble.question").first().textContent());
  await expect(page.getByRole("textbox", { name: "Chat" })).toHaveCount(0);
  await expect(result).toContainText(/You were buried in questions.*Survived for 0:\d\d.*your best time/);
  await page.getByRole("button", { name: "Rematch" }).click();
  await expect(result).toHaveCount(0);
});

test("a game that was slowed down sets no best time, and shows no hash", async ({ page, play }) => {
  await play("professor --set group_size=0 --set max_students=0 --seconds 4");
  await untilTick(page, 1);
  await page.keyboard.press("-");
  await expect(page.getByLabel("Speed")).toHaveText("0.5×");
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText("That sets no best time, since it was slowed down.");
  await expect(result).not.toContainText("hash");
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("best");
});

test.describe("two tabs of one browser", () => {
  test.use({ viewport: { width: 720, height: 480 } });

  test("host, join, move, jump a gap, chat, are asked apart, and end together", async ({
    page: ada,
    context,
    play,
  }) => {
    const bo = await context.newPage();
    const heard = overhear(bo);
    const settings = [
      "groups=1",
      "group_size=0",
      "enrol_seconds=9999",
      "jump_seconds=2",
      "professor_speed=3",
    ];
    const options = settings.map((setting) => `--set ${setting}`).join(" ");
    const { port } = await play(`professor --level tests/ditch.level ${options}`);
    await ada.getByRole("button", { name: "Title screen" }).click();
    await ada.getByRole("button", { name: /Host or join/ }).click();
    await ada.getByLabel("Your name").fill("Ada");
    await ada.getByRole("button", { name: "Host a room" }).click();
    const code = await ada.getByRole("status", { name: "Room code" }).textContent();
    await expect(ada.getByRole("textbox", { name: "Chat" })).toHaveCount(0);

    await bo.goto(`http://127.0.0.1:${port}/?quality=minimal#${code}`);
    await bo.getByLabel("Your name").fill("<i>Bo</i>");
    await bo.getByRole("button", { name: "Join", exact: true }).click();
    await expect(bo.getByRole("region", { name: "Room" })).toContainText("Waiting for the host");
    await expect(ada.getByRole("region", { name: "Room" })).toContainText("<i>Bo</i>");
    await expect(ada.locator(".hint")).toHaveCount(0);
    await ada.getByRole("button", { name: "Start", exact: true }).click();
    await untilTick(ada, 5);
    await expect(ada.getByRole("button", { name: "Pause" })).toBeEnabled();
    await expect(bo.getByRole("button", { name: "Pause" })).toBeDisabled();

    // The long jump leaves room for slow frames. Bo's page is what reports Ada's moves.
    const boStart = heard.place(1);
    await ada.keyboard.down("Space");
    await ada.keyboard.down("ArrowRight");
    await expect.poll(() => heard.place(0)[0], { intervals: [50] }).toBeGreaterThan(4.5);
    await ada.keyboard.up("Space");
    await ada.keyboard.up("ArrowRight");
    expect(heard.place(0)[1]).toBeLessThan(3);
    expect(heard.events.filter(({ kind }) => kind === "jumped")).toContainEqual(
      expect.objectContaining({ agent: 0 }),
    );

    const text = "<img src=x onerror=alert(1)> wasd";
    await bo.keyboard.press("Enter");
    await bo.keyboard.type(text);
    await bo.keyboard.down("a");
    await untilTick(bo, (await tick(bo)) + 10);
    await bo.keyboard.up("a");
    await bo.keyboard.press("Enter");
    await expect(ada.getByRole("log")).toContainText(`<i>Bo</i>${text}a`);
    await expect(ada.locator(".bubble img, .bubble i")).toHaveCount(0);
    expect(heard.place(1)).toEqual(boStart);

    await bo.reload();
    await expect(bo.getByRole("region", { name: "Room" }).getByRole("listitem")).toHaveText([
      /Ada/,
      /Bo.*you/,
    ]);

    await ada.keyboard.press("o");
    await ada
      .getByRole("textbox", { name: "Settings" })
      .fill("groups=1 question_gap_seconds=0.7 stroll=0.05");
    await ada.keyboard.press("Enter");
    await expect(bo.locator(".bubble.question").first()).toBeVisible();
    await expect(ada.getByLabel("Questions")).toHaveText("0");
    expect(await ada.locator(".bubble.question").count()).toBe(0);
    await expect(bo.getByRole("region", { name: "Result" })).toContainText("You were buried");
    await expect(ada.getByRole("region", { name: "Result" })).toContainText("<i>Bo</i> was buried");
  });
});
