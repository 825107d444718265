import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { BINARY, overhear, TAG, test, untilTick } from "./hivestate";
import { entity, rewriteScenes } from "./scenes";
import { slideTo } from "./workshop";

const GATES = "ctf --level tests/gates.level --seed 1";
const LABELS = [
  "shut: <b>north",
  "open: south",
  "shut: <b>north_mirrored",
  "open: south_mirrored",
  "cost 12",
  "cost 8",
  "cost 8",
];

const labels = (page) => page.locator(".level-labels .ground-label");

test("the workshop names doors and costs, also after a reload, and the help explains the signs", async ({
  page,
  play,
}) => {
  await play(`${GATES} --at 10`);
  await expect(labels(page)).toHaveText(LABELS);
  await page.reload();
  await expect(labels(page)).toHaveText(LABELS);
  await page.keyboard.press("Escape");
  await expect(labels(page)).toHaveCount(0);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText(
    /A door with a padlock is shut.*A dotted arc is a link/,
  );
});

test("a recording on such a level is replayed, and a watched fighter takes the link on its path", async ({
  page,
  play,
}, info) => {
  const recording = info.outputPath("gates.recording");
  execFileSync(BINARY, ["run", ...GATES.split(" "), "--seconds", "20", "--record", recording]);
  const heard = overhear(page);
  await play(`${recording} --at 30`, { command: "replay" });
  await untilTick(page, 30);
  await expect(labels(page)).toHaveText(LABELS);
  await page.keyboard.press("l");
  const river = [
    [20, 13],
    [28, 13],
  ];
  await expect.poll(() => heard.frame.watched?.insight.links).toContainEqual(river);
  await slideTo(page, 150);
  await expect.poll(() => heard.frame.view.on_links?.map(({ agent }) => agent)).toContain(0);
});

test("a level with no doors or links has no labels, and no word of them in the help", async ({
  page,
  play,
}) => {
  await play("professor --at 10");
  await untilTick(page, 10);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Keep away from the students");
  await expect(page.getByRole("dialog")).not.toContainText(/padlock|dotted arc/);
  await expect(labels(page)).toHaveCount(0);
});

test("any game's scene has its doors and links, and of many only the nearest are labelled", async ({
  page,
  play,
}) => {
  const box = (left, top, right, bottom) => [
    [
      [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ],
    ],
  ];
  const link = (cost) => ({ from: [10 * cost, 20], to: [10 * cost, 180], cost, is_both_ways: false });
  const terrain = {
    title: "",
    bounds: [
      [0, 0],
      [400, 200],
    ],
    ground: box(0, 0, 400, 200),
    walls: [],
    gaps: [],
    doors: [{ name: "middle", shapes: box(190, 90, 210, 110), is_open: false }],
    links: Array.from({ length: 39 }, (_, index) => link(index + 1)),
  };
  await rewriteScenes(page, () => ({ entities: [entity("a", [5, 5])], scores: [], lines: [] }), { terrain });
  await play("--at 5", { binary: TAG });
  await expect(labels(page)).toHaveCount(24);
  await expect(page.getByText("shut: middle")).toBeInViewport();
  await expect(page.getByText("cost 20", { exact: true })).toBeInViewport();
  await expect(page.getByText("cost 39", { exact: true })).toHaveCount(0);
});
