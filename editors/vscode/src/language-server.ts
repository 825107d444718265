/** Keeps `hivestate lsp` running. */

import { type LogOutputChannel, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { run } from "./program.ts";
import { Queue } from "./queue.ts";
import { programFor } from "./settings.ts";

export class LanguageServer {
  readonly #log: LogOutputChannel;
  readonly #queue = new Queue();
  #client?: LanguageClient;
  #isWanted = false;

  constructor(log: LogOutputChannel) {
    this.#log = log;
  }

  /** The extension also wakes for TOML, and somebody with no brain open should get no process and no complaint. */
  async startIfNeeded(): Promise<void> {
    const hasBrain = workspace.textDocuments.some((document) => document.languageId === "brain");
    if (hasBrain && workspace.isTrusted && !this.#isWanted) await this.restart();
  }

  async followSetting(): Promise<void> {
    if (this.#isWanted) await this.restart();
  }

  restart(): Promise<void> {
    this.#isWanted = workspace.isTrusted;
    return this.#queue.add(async () => {
      await this.#stopClient();
      await this.#startClient();
    });
  }

  stop(): Promise<void> {
    return this.#queue.add(() => this.#stopClient());
  }

  async #startClient(): Promise<void> {
    const program = programFor();
    // The client would report a missing or an old program as several crashes.
    await run(program, ["lsp", "--help"]);
    const server = { command: program.command, args: ["lsp"], options: { cwd: program.folder } };
    this.#client = new LanguageClient("hivestate", "Hivestate", server, {
      documentSelector: [{ language: "brain" }],
      outputChannel: this.#log,
    });
    await this.#client.start();
  }

  async #stopClient(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    // A server that has crashed or hangs must not keep the next from starting.
    await client?.dispose().catch((error) => this.#log.warn(String(error)));
  }
}
