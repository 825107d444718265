import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { headless } from "./hivestate";
import { engineOf, expectGoldenHashes, test } from "./site";

function verify(engine, bytes) {
  return engine.evaluate(
    (base64) => globalThis.headless.verify(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))),
    bytes.toString("base64"),
  );
}

test("the WebAssembly gives the golden hashes of the native build", async ({ page, site }) => {
  await site.open();
  const engine = await engineOf(page);
  await expectGoldenHashes((match) => engine.evaluate((match) => globalThis.headless.play(match), match));
});

test("it verifies the binary's recordings, and notices damage", async ({ page, site }, info) => {
  await site.open();
  const engine = await engineOf(page);
  for (const match of ["ctf --preset league", "ctf --level tests/gates.level", "bees", "professor"]) {
    const file = info.outputPath("match.recording");
    headless(`${match} --seconds 40 --record ${file}`);
    const recording = readFileSync(file);
    expect(await verify(engine, recording), match).toBe(true);
    // The last bytes are the checksum of the last frames, which are otherwise whole.
    recording[recording.length - 1] ^= 1;
    expect(await verify(engine, recording), match).toBe(false);
  }
});
