/** The one `hivestate play` that runs at a time. */

import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { cannotStart, type Program, refusal } from "./program.ts";
import { Queue } from "./queue.ts";

/** What `play --json` prints. */
export interface Lineup {
  address: string;
  game: string;
  sides: { name: string; mind: string }[];
}

export interface Listener {
  /** The program has written this to standard error. */
  onRemark(text: string): void;
  /** The process has ended, for whatever reason. */
  onEnd(): void;
}

export class GameServer {
  readonly #listener: Listener;
  readonly #queue = new Queue();
  #running?: { process: ChildProcess; ended: Promise<unknown> };

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Takes the place of the server that is running. It fails with what the program says is wrong. */
  play(program: Program, file: string, options: string[]): Promise<Lineup> {
    return this.#queue.add(async () => {
      await this.#end();
      return this.#start(program, ["play", file, ...options, "--no-open", "--json"]);
    });
  }

  /** Once it is done, the port is free again. */
  stop(): Promise<void> {
    // One that has yet to print its address holds up the queue.
    this.#running?.process.kill();
    return this.#queue.add(() => this.#end());
  }

  async #end(): Promise<void> {
    this.#running?.process.kill();
    await this.#running?.ended;
  }

  #start(program: Program, words: string[]): Promise<Lineup> {
    const process = spawn(program.command, words, {
      cwd: program.folder,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    process.stderr.setEncoding("utf8").on("data", (text: string) => this.#listener.onRemark(text));
    // A bot that it started may keep the pipes open, so they are not waited for.
    const ended = new Promise((resolve) => process.once("exit", resolve).once("error", resolve));
    this.#running = { process, ended: ended.then(() => this.#listener.onEnd()) };

    return new Promise((resolve, reject) => {
      process.once("error", (error) => reject(cannotStart(program, error)));
      process.once("close", () =>
        reject(new Error(`"${program.command} play" ended before it served a page.`)),
      );
      createInterface(process.stdout).once("line", (line) => {
        const lineup = lineupIn(line);
        if (lineup) return resolve(lineup);
        reject(refusal(line) ?? new Error(`"${program.command} play" printed no address, but: ${line}`));
      });
    });
  }
}

function lineupIn(line: string): Lineup | undefined {
  try {
    const report = JSON.parse(line);
    return typeof report.address === "string" && Array.isArray(report.sides) ? report : undefined;
  } catch {
    return undefined;
  }
}
