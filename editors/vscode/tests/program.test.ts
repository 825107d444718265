/** These start the real program, which `HIVESTATE` names. */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, afterEach, expect, test } from "vitest";
import { GameServer } from "../src/game-server.ts";
import { locate, ProgramError, run } from "../src/program.ts";

const folder = mkdtempSync(join(tmpdir(), "hivestate-extension-"));
const program = { command: resolve(process.env.HIVESTATE ?? "../../target/release/hivestate"), folder };
const ANY_PORT = ["--port", "0"];

let endings = 0;
const server = new GameServer({ onRemark: () => {}, onEnd: () => endings++ });

afterEach(async () => {
  await server.stop();
  endings = 0;
});
afterAll(() => rmSync(folder, { recursive: true }));

function brain(name: string, text: string): string {
  const path = join(folder, name);
  writeFileSync(path, text);
  return path;
}

test("the setting is a name, or a path from the folder or from home", () => {
  const command = (setting: string): string => locate(setting, folder).command;
  expect(command(" ")).toBe("hivestate");
  expect(command("tag")).toBe("tag");
  expect(command(".venv/bin/hivestate")).toBe(join(folder, ".venv/bin/hivestate"));
  expect(command(`\${workspaceFolder}/tag`)).toBe(join(folder, "tag"));
  expect(command("~/bin/tag")).toBe(join(homedir(), "bin/tag"));
  expect(command(program.command)).toBe(program.command);
});

test("a brain is served in its own game, whatever its file is called", async () => {
  const file = brain("-my $HOME & 'é' brain.brain", "brain mine for professor");
  const lineup = await server.play(program, file, [...ANY_PORT, "--side", "professors"]);
  expect(lineup.game).toBe("professor");
  expect(lineup.sides[1]).toEqual({ name: "professors", mind: file });
  expect((await fetch(lineup.address)).status).toBe(200);
});

test("playing again leaves one server, even when it is asked for several times at once", async () => {
  const file = brain("mine.brain", "brain mine for ctf");
  const { address } = await server.play(program, file, ANY_PORT);
  // Each could bind this port only once the one before it had let go.
  const samePort = ["--port", new URL(address).port];
  await Promise.all([1, 2, 3].map(() => server.play(program, file, samePort)));
  expect(endings).toBe(3);
  await server.stop();
  expect(endings).toBe(4);
});

test("a mistake is told with its place, and the next try works", async () => {
  const file = brain("typo.brain", "brain typo for ctf\nwhen hpp < 3 do stop");
  await expect(server.play(program, file, ANY_PORT)).rejects.toThrow(/^typo\.brain:2: .*`hpp`/);
  brain("typo.brain", "brain typo for ctf");
  await expect(server.play(program, file, ["--sped"])).rejects.toThrow("--sped");
  expect((await server.play(program, file, ANY_PORT)).game).toBe("ctf");
});

test("a missing or unfit program is told with the setting to change", async () => {
  const missing = { command: join(folder, "gone"), folder };
  const attempts = [
    () => run(missing, ["lsp", "--help"]),
    () => server.play(missing, "mine.brain", ANY_PORT),
    () => run(program, ["no-such-command", "--help"]),
  ];
  for (const attempt of attempts) {
    const error = await attempt().catch((error) => error);
    expect(error).toBeInstanceOf(ProgramError);
    expect(error.message).toContain("hivestate.path");
  }
});

test("the program has the other commands that the extension runs", async () => {
  expect(await run(program, ["lsp", "--help"])).toContain("lsp");
  expect(JSON.parse(await run(program, ["schema", "--set-up", folder, "--json"])).kept).toEqual([]);
  await expect(run(program, ["schema", "--set-up", "gone", "--json"])).rejects.toThrow(
    "cannot write in gone",
  );
});
