import { expect, test } from "@playwright/test";
import { Timeline } from "../src/net/timeline";

for (const speed of [0.25, 1, 16]) {
  test(`at ${speed}× the picture moves on evenly, though snapshots come unevenly`, () => {
    const timeline = new Timeline();
    const strides = [];
    let beat = 0;
    let last = 0;
    for (let frame = 0; frame < 900; frame += 1) {
      // Each snapshot is up to 25 ms late.
      for (; beat / 30 + ((beat * 7) % 6) * 0.005 <= frame / 60; beat += 1) {
        timeline.add({ tick: Math.floor(beat * speed), over: false }, []);
      }
      const { tick } = timeline.advance(1 / 60, speed);
      if (frame > 300) strides.push((tick - last) / (speed / 2));
      last = tick;
    }
    expect(Math.min(...strides)).toBeGreaterThan(0.95);
    expect(Math.max(...strides)).toBeLessThan(1.05);
  });
}
