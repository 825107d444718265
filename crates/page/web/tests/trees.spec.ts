import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, tick, untilTick } from "./hivestate";
import { brainFile, misfits, retype, rule, scrubTo, tab } from "./workshop";

const TREE = `brain mine for ctf
behaviour rest(until_time: number) {
  keep stop
}
selector {
  if time >= 2s {
    run rest(time)
  }
  cooldown 1s { do log("hp is", hp) }
  sequence errand {
    wait 10s
    keep move_to(own_base)
  }
}
`;

const MIXED = `brain mine for ctf
best {
  margin 0.1
  score ramp(time, 0, 4) * 0.8 -> hide
  score 0.9 if has_flag -> hide
  score 0.3 -> wait_here
}
state wait_here {
  sequence { keep stop }
}
state hide {
  do mark(own_base)
  sequence {
    keep move_to(lowest([own_base + point(3, 0), own_base + point(0, 2), enemy_base] where it != enemy_base, distance(it, own_base)))
  }
}
`;

const MATCH = "--blue idle --level tests/lane.level";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const watchRed = (page) => page.getByLabel("Lane of agent 0").click();
const trees = (page) => page.getByRole("region", { name: "Trees" });
const row = (page, text) => trees(page).locator(".node", { has: page.locator(".code", { hasText: text }) });
const card = (page) => page.getByRole("region", { name: "Selected node" });

test.use({ viewport: { width: 1200, height: 640 } });

test("each node says why at any tick, and a break on one outlasts an edit", async ({ page, play }) => {
  const file = brainFile(TREE);
  await play(`ctf --red ${file} ${MATCH} --at 90`);
  await watchRed(page);
  await expect(row(page, "keep stop")).toContainText("running");
  const layout = () =>
    trees(page)
      .getByRole("listitem")
      .evaluateAll((rows) => rows.map((row) => row.offsetTop));
  const layoutAtFirst = await layout();
  await scrubTo(page, 10);
  await expect(row(page, "wait 10s")).toContainText("running");
  expect(await layout()).toEqual(layoutAtFirst);
  const lanes = page.locator(".lanes canvas");
  await lanes.hover({ position: { x: 20, y: 8 } });
  await expect(lanes).toHaveAttribute("title", /errand: wait/);

  await scrubTo(page, 90);
  await row(page, "sequence errand").click();
  await expect(card(page)).toContainText(/not run.*line 6/);
  await button(page, "Go to the cause").click();
  await expect(card(page)).toContainText(/if time 2.97 >= 2s.*running/);

  await scrubTo(page, 16);
  await expect(card(page)).toContainText(/if time 0.5 >= 2s.*failed/);
  await expect(row(page, "cooldown")).toContainText(/0.5 s.*failed/);
  await expect(row(page, "wait 10s")).toContainText(/9.5 s.*running/);
  await expect(page.getByRole("list", { name: "Log" })).toContainText("hp is 100");

  await row(page, "wait 10s").click();
  await button(page, "is halted").click();
  await expect(page.getByRole("list", { name: "Breaks on nodes" })).toContainText("on line 11");
  writeFileSync(file, TREE.replace("  cooldown 1s", "  check has_flag\n  if has_flag"));
  await expect(page.getByRole("list", { name: "Breaks on nodes" })).toContainText("on line 12");
  await button(page, "Play").click();
  await expect(page.getByText("was halted at line 12")).toBeVisible();
  await expect.poll(() => tick(page)).toBe(61);
  await tab(page, "Why");
  await expect(row(page, "wait 10s")).toContainText("halted");

  await button(page, "Fold run rest(time)").click();
  await expect(row(page, "keep stop")).toHaveCount(0);
  await tab(page, "Diagram");
  await expect(page.getByRole("switch", { name: /run rest.*: running/ })).toContainText("1 more");
  await expect(page.locator(".picture")).toHaveCount(1);
});

test("a best shows its scores, and a choice among places is drawn", async ({ page, play }) => {
  await play(`ctf --red ${brainFile(MIXED)} ${MATCH} --at 91`);
  await watchRed(page);
  await expect(rule(page, 4).last()).toContainText(/highest, held.*0.60 \+ 0.10/);
  await expect(rule(page, 4).last().getByRole("listitem")).toContainText(["0.75", "0.80"]);
  await expect(rule(page, 5).last()).toContainText("does not count: its if is false");
  await expect(rule(page, 6).last()).toContainText("outscored by line 4");
  const places = page.getByRole("list", { name: "On the ground" });
  await expect(places).toContainText("is lowest, with 2.00; 1 of 3 ruled out");
  await expect(page.locator(".ground-label")).toHaveText(["3.00", "own_base", "2.00"]);
  await places.getByRole("button").first().click();
  await expect(page.locator(".ground-label")).toHaveText(["own_base"]);

  await scrubTo(page, 31);
  await expect(rule(page, 6).last()).toContainText("highest, held");
  await expect(page.locator(".ground-label")).toHaveCount(0);
  await tab(page, "Diagram");
  await expect(page.getByRole("switch", { name: "Pause at wait_here" })).toHaveAttribute(
    "aria-current",
    "true",
  );
  const [picture] = await Promise.all([page.waitForEvent("download"), button(page, "Save SVG").click()]);
  expect(readFileSync(await picture.path(), "utf8")).toMatch(
    /State diagram.*Tree in wait_here.*Tree in hide/s,
  );
});

test("the editor marks the lines of nodes, and indents and completes a tree", async ({ page, play }) => {
  await play(`ctf --red ${brainFile(TREE)} ${MATCH} --at 90`);
  await watchRed(page);
  await tab(page, "Edit");
  await expect(page.locator(".cm-running")).toContainText(["keep stop", "selector", "if time", "run rest"]);
  const start = "brain mine for ctf\nbehaviour linger {\n  keep stop\n}\n";
  await retype(page, `${start}oops`);
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("Line 5");
  await expect(page.locator(".cm-running")).toHaveCount(0);
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("committ");
  await page.getByRole("option", { name: /committed selector/ }).click();
  await page.keyboard.type(" selector {\nrun ");
  await page.getByRole("option", { name: /linger/ }).click();
  await page.keyboard.type("\n}");
  await expect(page.locator(".cm-line")).toHaveText([
    /brain/,
    /beh/,
    /keep/,
    /}/,
    /^committed selector {$/,
    /^ {2}run linger$/,
    /^}$/,
  ]);
});

test.describe("on a narrow phone", () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

  test("a tree of the largest size draws only the rows in view, and can be tapped", async ({
    page,
    play,
  }) => {
    const checks = `behaviour many {\n  selector {\n${"    check has_flag\n".repeat(87)}  }\n}\n`;
    const huge = `brain mine for ctf\n${checks}selector {\n${"  run many\n".repeat(46)}  keep stop\n}\n`;
    await play(`ctf --red ${brainFile(huge)} ${MATCH} --at 2`);
    await untilTick(page, 2);
    await watchRed(page);
    await expect(row(page, "keep stop")).toBeInViewport();
    await expect(trees(page).getByRole("listitem").last()).toHaveAttribute("data-node", "4095");
    expect(await trees(page).getByRole("listitem").count()).toBeLessThan(200);
    await row(page, "keep stop").tap();
    await expect(card(page)).toContainText("running");
    expect(await misfits(page)).toEqual([]);
    await page.getByLabel("Fold all but the running path").tap();
    await tab(page, "Diagram");
    await expect(page.getByRole("switch")).toHaveCount(48);
    expect(await misfits(page)).toEqual([]);
  });
});
