import { expect } from "@playwright/test";
import { test, tick, untilTick } from "./hivestate";
import { player } from "./player";
import { stallingProxy } from "./stalling-proxy";

const QUIET = "professor --set group_size=0 --set max_students=0";

/** Starts a server on which Ada hosts a room. */
async function hosted(play, line = QUIET) {
  const { port } = await play(line, { visit: false });
  const ada = await player(port, { type: "host", name: "Ada" });
  const link = (through = port) => `http://127.0.0.1:${through}/?quality=minimal#${ada.room.code}`;
  const start = () => ada.send({ type: "start", choices: ada.choices, seated: true });
  return { port, ada, link, start };
}

async function join(page, link, button = "Join") {
  await page.goto(link);
  await page.getByLabel("Your name").fill("Bo");
  await page.getByRole("button", { name: button, exact: true }).click();
  await expect(page.getByRole("region", { name: "Room" })).toBeVisible();
}

/** The texts of the chat bubbles of which some part is off the screen or behind something else. */
function hiddenBubbles() {
  const isHidden = (bubble) => {
    bubble.style.pointerEvents = "auto";
    const { left, top, width, height } = bubble.getBoundingClientRect();
    const shows = (share) =>
      bubble.contains(document.elementFromPoint(left + width * share, top + height * share));
    return ![0.2, 0.5, 0.8].every(shows);
  };
  return [...document.querySelectorAll(".bubble.chat:not(.waiting)")]
    .filter(isHidden)
    .map((bubble) => bubble.textContent);
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("no message is hidden in the lobby or behind the result, and the history has them all", async ({
    page,
    play,
  }) => {
    const { port, ada, link, start } = await hosted(play, `${QUIET} --seconds 1`);
    await join(page, link());
    const speakers = [ada];
    for (const name of ["Cy", "Di", "Ed"]) {
      speakers.push(await player(port, { type: "join", code: ada.room.code, name }));
    }
    const said = [];
    const talk = async () => {
      for (const speaker of [...speakers, ...speakers]) {
        const text = `Number ${said.length} is ${"very ".repeat((said.length % 4) * 7)}good`;
        said.push(text);
        speaker.send({ type: "chat", text });
        await expect(page.locator(".bubble.chat", { hasText: text })).toBeVisible();
        expect(await page.evaluate(hiddenBubbles)).toEqual([]);
      }
    };
    await talk();
    start();
    await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
    await expect(page.locator(".bubble.chat")).toHaveCount(0);
    await talk();

    await page.reload();
    await page.getByRole("button", { name: "Earlier messages" }).tap();
    const history = page.getByRole("region", { name: "Chat history" }).getByRole("listitem");
    await expect(history).toContainText(said);
    await expect(history.last()).toBeInViewport();
  });

  test("messages that come all at once are each shown in their turn", async ({ page, play }) => {
    await page.setViewportSize({ width: 568, height: 320 });
    const { ada, link } = await hosted(play);
    await join(page, link());
    const said = ["one", "two", "three"].map((word) => `${word} `.repeat(22).trim());
    const shown = said.map((text) => page.locator(".bubble.chat", { hasText: text }).waitFor());
    for (const text of said) ada.send({ type: "chat", text });
    await Promise.all(shown);
    expect(await page.evaluate(hiddenBubbles)).toEqual([]);
  });

  test("on its side, the room does not cover the stick", async ({ page, play }) => {
    await page.setViewportSize({ width: 568, height: 320 });
    const { link, start } = await hosted(play);
    await join(page, link());
    start();
    const controls = await page.locator(".piloting").boundingBox();
    const room = await page.getByRole("region", { name: "Room" }).boundingBox();
    expect(room.y + room.height).toBeLessThanOrEqual(controls.y);
  });

  test("a tap takes a seat, and another shows who is here", async ({ page, play }) => {
    const { ada, link, start } = await hosted(play);
    start();
    await join(page, link(), "Just watch");
    const seat = await page.getByRole("button", { name: "Take a seat" }).boundingBox();
    await page.touchscreen.tap(seat.x + seat.width / 2, seat.y + seat.height / 2);
    await expect.poll(() => ada.room.members[1].seat).toBe(1);
    const name = page.getByRole("region", { name: "Room" }).getByText("Ada");
    await expect(name).toBeHidden();
    await page.getByRole("button", { name: "Who is here" }).tap();
    await expect(name).toBeVisible();
  });
});

test.describe("at a desk", () => {
  test.use({ viewport: { width: 720, height: 480 } });

  test("in a low window, the chat does not cover the hint, nor the room the clock", async ({
    page,
    play,
  }) => {
    await page.setViewportSize({ width: 560, height: 420 });
    const { link, start } = await hosted(play);
    await join(page, link());
    start();
    const hint = await page.locator(".hint:not(.advice)").boundingBox();
    const chat = await page.locator(".chat-box").boundingBox();
    expect(hint.y).toBeGreaterThanOrEqual(chat.y + chat.height);
    const room = await page.getByRole("region", { name: "Room" }).boundingBox();
    const clock = await page
      .getByText(/^0:\d\d$/)
      .first()
      .boundingBox();
    expect(room.y).toBeGreaterThanOrEqual(clock.y + clock.height);
  });

  test("a draft outlasts the other player, refusals and a reload, and never turns into keys", async ({
    page,
    play,
  }) => {
    const { port, ada, link, start } = await hosted(play, `${QUIET} --seconds 1`);
    await join(page, link());
    start();
    await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
    const box = page.getByRole("textbox", { name: "Chat" });
    await page.keyboard.press("Enter");
    await page.keyboard.type("Shall we ");
    ada.hangUp();
    await expect(page.getByText("You are the host now.")).toBeVisible();
    await page.keyboard.type("run on");
    await expect(box).toHaveValue("Shall we run on");
    await expect(page.getByText("15/140")).toBeVisible();
    await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
    await page.reload();
    await expect(box).toHaveValue("Shall we run on");

    const tooLong = "x".repeat(141);
    await box.fill(tooLong);
    for (const _ of [1, 2]) {
      await box.press("Enter");
      await expect(page.getByText("at most 140 characters")).toBeVisible();
      await expect(box).toHaveValue(tooLong);
    }

    // A burst may have three messages, so the server refuses the last two.
    const cy = await player(port, { type: "join", code: ada.room.code, name: "Cy" });
    await box.evaluate((input) => {
      for (const text of ["one", "two", "three", "four", "five"]) {
        input.value = text;
        input.dispatchEvent(new Event("input"));
        input.form.requestSubmit();
      }
    });
    await expect(box).toHaveValue("four five");
    await expect.poll(() => cy.heard).toEqual(["one", "two", "three"]);
  });

  test("an invitation outlasts a reload and can be pasted, and a guest cannot fill in the set-up", async ({
    page,
    play,
  }) => {
    const { ada, link } = await hosted(play);
    await page.goto(link());
    const code = page.getByRole("textbox", { name: "Room code" });
    await expect(code).toHaveValue(ada.room.code);
    await page.reload();
    await expect(code).toHaveValue(ada.room.code);
    await code.fill("");
    await page.keyboard.insertText(`Come and play: ${link()}!`);
    await page.getByRole("button", { name: "Join", exact: true }).click();
    await expect(page.getByRole("region", { name: "Room" })).toContainText("Waiting for the host");

    // The set-up closes when a match arrives, and the room's match comes a moment after the room.
    await expect(page.getByRole("region", { name: "Your agent" })).toContainText("Jump");
    await page.keyboard.press("o");
    await expect(page.getByRole("dialog")).toContainText("Only the host can change the match.");
    await expect(page.getByRole("textbox", { name: "Settings" })).toBeDisabled();
  });

  test("a stall is shown and passes, and a place is promised only while it is kept", async ({
    page,
    play,
  }) => {
    const { port, ada, link, start } = await hosted(play);
    const network = await stallingProxy(port);
    start();
    await join(page, link(network.port));
    await untilTick(page, 5);
    network.stall();
    const warning = page.getByText("The server is not answering");
    await expect(warning).toBeVisible();
    await expect.poll(() => ada.room.members[1].is_online).toBe(false);
    const stalledAt = await tick(page);
    network.resume();
    await expect(warning).toHaveCount(0);
    await untilTick(page, stalledAt + 30);
    await expect.poll(() => ada.room.members[1]).toMatchObject({ is_online: true, seat: 1 });

    network.cut();
    await expect(page.getByRole("alert")).toContainText(/place is kept for \d+ s more/);
    await page.clock.setSystemTime(Date.now() + 20_000);
    await expect(page.getByRole("alert")).toContainText("may have closed");
    await expect(page.getByRole("alert")).not.toContainText("kept");
    await page.getByRole("button", { name: "Connect again" }).click();
    await expect.poll(() => ada.room.members[1]).toMatchObject({ is_online: true, seat: 1 });
  });
});
