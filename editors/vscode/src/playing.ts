/** The commands that play a brain, and the item in the status bar that shows which one plays. */

import { basename } from "node:path";
import { commands, env, type LogOutputChannel, type Memento, Uri, window, workspace } from "vscode";
import { GameServer, type Lineup } from "./game-server.ts";
import { playArguments, programFor } from "./settings.ts";

export class Player {
  readonly #log: LogOutputChannel;
  readonly #server: GameServer;
  /** The side that the user has picked, by the brain's address. */
  readonly #chosenSides: Memento;
  readonly #status = window.createStatusBarItem("hivestate.playing");
  #playing?: { brain: Uri; lineup: Lineup };

  constructor(log: LogOutputChannel, chosenSides: Memento) {
    this.#log = log;
    this.#chosenSides = chosenSides;
    this.#server = new GameServer({
      onRemark: (text) => log.info(text.trimEnd()),
      onEnd: () => this.#showStopped(),
    });
    this.#status.name = "Hivestate";
    this.#status.command = "hivestate.chooseSide";
    this.#status.tooltip = "Play on another side";
  }

  /** The editor's button names its file, and the command palette names none. */
  async play(file = window.activeTextEditor?.document.uri): Promise<void> {
    if (!file) throw new Error("Open a brain to play it.");
    const brain = await saved(file);
    if (!brain) return;
    const side = this.#chosenSides.get<string>(brain.toString());
    try {
      await this.#serve(brain, side);
    } catch (error) {
      // The brain may be for another game by now, and its side could then never be picked again.
      if (side === undefined) throw error;
      await this.#serve(brain, undefined);
      await this.#chosenSides.update(brain.toString(), undefined);
    }
  }

  async chooseSide(): Promise<void> {
    if (!this.#playing) return;
    const { brain, lineup } = this.#playing;
    const items = lineup.sides.map((side) => ({ label: side.name, description: basename(side.mind) }));
    const picked = await window.showQuickPick(items, { title: `The side of ${basename(brain.fsPath)}` });
    if (!picked || !(await saved(brain))) return;
    await this.#serve(brain, picked.label);
    await this.#chosenSides.update(brain.toString(), picked.label);
  }

  stop(): Promise<void> {
    return this.#server.stop();
  }

  async #serve(brain: Uri, side: string | undefined): Promise<void> {
    const options = [...playArguments(brain), ...(side === undefined ? [] : ["--side", side])];
    const lineup = await this.#server.play(programFor(brain), brain.fsPath, options);
    this.#log.info(lineup.address);
    this.#showPlaying(brain, lineup);
    // In a remote window, this also forwards the port.
    await env.openExternal(Uri.parse(lineup.address));
  }

  #showPlaying(brain: Uri, lineup: Lineup): void {
    this.#playing = { brain, lineup };
    const side = lineup.sides.find((side) => side.mind === brain.fsPath);
    // `$(` would start an icon.
    const name = basename(brain.fsPath).replaceAll("$(", "\\$(");
    this.#status.text = `$(play) ${name}: ${side?.name} in ${lineup.game}`;
    this.#status.show();
    commands.executeCommand("setContext", "hivestate.isPlaying", true);
  }

  #showStopped(): void {
    this.#playing = undefined;
    this.#status.hide();
    commands.executeCommand("setContext", "hivestate.isPlaying", false);
  }
}

/** Where the brain is on the disk, once it is saved. It is nowhere if the user has cancelled. */
async function saved(file: Uri): Promise<Uri | undefined> {
  const document = await workspace.openTextDocument(file);
  const uri = document.isDirty || document.isUntitled ? await workspace.save(file) : file;
  if (uri && uri.scheme !== "file") throw new Error("Only a brain that is on a disk can be played.");
  return uri;
}
