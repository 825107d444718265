/** Joins the parts to VS Code's commands and events. */

import {
  commands,
  type ExtensionContext,
  type LogOutputChannel,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from "vscode";
import { LanguageServer } from "./language-server.ts";
import { Player } from "./playing.ts";
import { ProgramError } from "./program.ts";
import { offerSchemas, setUpSchemas } from "./schemas.ts";

let running: { server: LanguageServer; player: Player } | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Hivestate", { log: true });
  const server = new LanguageServer(log);
  const player = new Player(log, context.workspaceState);
  running = { server, player };

  const attempt = (job: Promise<void>): void => {
    job.catch((error) => complain(error, log));
  };
  const attendTo = (document: TextDocument): void => {
    attempt(server.startIfNeeded());
    attempt(offerSchemas(document, context.workspaceState));
  };
  const attendToAll = (): void => workspace.textDocuments.forEach(attendTo);

  context.subscriptions.push(
    commands.registerCommand("hivestate.play", (file?: Uri) => attempt(player.play(file))),
    commands.registerCommand("hivestate.chooseSide", () => attempt(player.chooseSide())),
    commands.registerCommand("hivestate.stop", () => attempt(player.stop())),
    commands.registerCommand("hivestate.setUpSchemas", () => attempt(setUpSchemas())),
    commands.registerCommand("hivestate.restartServer", () => attempt(server.restart())),
    workspace.onDidOpenTextDocument(attendTo),
    workspace.onDidGrantWorkspaceTrust(attendToAll),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("hivestate.path")) attempt(server.followSetting());
    }),
  );
  attendToAll();
}

export async function deactivate(): Promise<void> {
  await Promise.all([running?.player.stop(), running?.server.stop()]);
}

async function complain(error: unknown, log: LogOutputChannel): Promise<void> {
  // VS Code would make a link of `[text](address)`, and the message may quote the user's files.
  const message = (error instanceof Error ? error.message : String(error)).replaceAll("](", "] (");
  if (error instanceof ProgramError) {
    if (await window.showErrorMessage(message, "Open Settings")) {
      await commands.executeCommand("workbench.action.openSettings", "hivestate.path");
    }
  } else if (await window.showErrorMessage(message, "Show Output")) {
    log.show();
  }
}
