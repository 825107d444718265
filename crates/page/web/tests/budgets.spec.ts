import { expect } from "@playwright/test";
import { countDrawCalls, test, tick, untilTick } from "./hivestate";

test("the page loads under 400 kB before the first match", async ({ page, play }) => {
  await play("ctf --seed 1");
  await untilTick(page, 5);
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  console.log(`${bytes} bytes of page`);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(400_000);
});

for (const line of [
  "ctf",
  "bees --set starting_bees=10",
  // As many students as ever come by default, from the start.
  "professor --set group_size=19 --set max_students=57 --set most_bubbles=20",
]) {
  const [game] = line.split(" ");
  test(`a player of ${game} receives under 30 kB a second`, async ({ page, play }) => {
    const sizes = [];
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => sizes.push(payload.length)));
    await play(`${line} --seed 1`);
    await untilTick(page, 60);
    sizes.length = 0;
    await untilTick(page, (await tick(page)) + 150);
    // A slow page is sent fewer snapshots, so this counts as if it had all 30.
    const rate = (30 * sizes.reduce((sum, size) => sum + size)) / sizes.length;
    console.log(`${Math.round(rate)} bytes a second in ${game}`);
    expect(rate).toBeLessThan(30_000);
  });
}

test("ten times the bees take no more draw calls", async ({ page, play }) => {
  await countDrawCalls(page);
  const counts = [];
  for (const bees of [200, 2000]) {
    // Pollen and petals are a call each, only while some are in view. Small flowers soon give both.
    const small = "--set flower_pollen_min=1 --set flower_pollen_max=1";
    const swarm = `--preset swarm --set starting_bees=${bees} --set max_bees=${bees}`;
    // Every frame must be drawn, or the busiest could be missed.
    await play(`bees --seed 1 ${swarm} ${small}`, { quality: "low" });
    await untilTick(page, 210);
    counts.push(await page.evaluate(() => window.mostCalls));
  }
  console.log(`${counts} draw calls`);
  expect(counts[0]).toBeGreaterThan(0);
  expect(counts[1]).toBeLessThanOrEqual(counts[0]);
});
