import { expect } from "@playwright/test";
import { countDrawCalls, headless, TAG, test, untilTick } from "./hivestate";
import { entity, rewriteScenes, SHAPES } from "./scenes";
import { scrubTo } from "./workshop";

test.use({ viewport: { width: 720, height: 480 } });

test("a hundred times the entities take no more draw calls, and each is drawn", async ({ page, play }) => {
  let eachShape = 0;
  await countDrawCalls(page);
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const draw = gl.drawElementsInstanced;
    window.instanceCounts = new Set();
    gl.drawElementsInstanced = function (...given) {
      window.instanceCounts.add(given.at(-1));
      return draw.apply(this, given);
    };
  });
  await rewriteScenes(page, () => {
    const entities = [];
    for (const [row, shape] of SHAPES.entries()) {
      for (let column = 0; column < eachShape; column += 1) {
        entities.push(entity(`${shape} ${column}`, [(20 * column) / eachShape, 2 * row], { shape }));
      }
    }
    return { entities, scores: [], lines: [] };
  });
  const calls = [];
  for (const count of [3, 300]) {
    eachShape = count;
    await play("--at 1", { binary: TAG });
    await untilTick(page, 1);
    await expect.poll(() => page.evaluate(() => [...window.instanceCounts])).toContain(count);
    await expect.poll(() => page.evaluate(() => window.mostCalls)).toBeGreaterThan(SHAPES.length + 10);
    calls.push(await page.evaluate(() => window.mostCalls));
  }
  expect(calls[1]).toBeLessThanOrEqual(calls[0]);
});

test("a field with no bounds grows to keep an entity in view, and its label is only text", async ({
  page,
  play,
}) => {
  const label = "<b>far</b>";
  const sceneAt = (tick) => ({ entities: [entity("a", [tick * 100, 0], { label })], scores: [], lines: [] });
  await rewriteScenes(page, sceneAt, { is_open_ended: true });
  await play("--at 50", { binary: TAG });
  await untilTick(page, 50);
  await expect(page.getByText(label)).toBeInViewport();
});

test("the page says why when a scene is empty, or a recording has none", async ({ page, play }) => {
  await rewriteScenes(page, (tick) => (tick < 20 ? { entities: [], scores: [], lines: [] } : null));
  const recording = test.info().outputPath("tag.recording");
  headless(`tag --seconds 2 --record ${recording}`, TAG);
  await play(`${recording} --at 30`, { binary: TAG, command: "replay" });
  const missing = page.getByText("This recording holds no scene here");
  await expect(missing).toBeVisible();
  await scrubTo(page, 10);
  await expect(page.getByRole("note")).toHaveText("The game has put nothing in its scene.");
  await expect(missing).toHaveCount(0);
});
