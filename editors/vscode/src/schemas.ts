/**
 * Ties levels, scenarios, settings and assignments to their JSON Schemas.
 *
 * An extension's `tomlValidation` can only name a fixed address, and the schemas depend on the program's games. So the
 * program writes them into the folder, with the configurations that the TOML extensions read.
 */

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type Memento, type TextDocument, Uri, type WorkspaceFolder, window, workspace } from "vscode";
import { run } from "./program.ts";
import { programFor } from "./settings.ts";

/** What `schema --set-up --json` prints. */
interface Report {
  kept: { file: string; lines_in: string }[];
}

const OUR_FILES = /(\.level|\.scenario|[./]assignment\.toml)$/;

export async function setUpSchemas(folder?: WorkspaceFolder): Promise<void> {
  const folders = workspace.workspaceFolders ?? [];
  const chosen = folder ?? (folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick());
  if (!chosen) return;
  const output = await run(programFor(chosen.uri), ["schema", "--set-up", chosen.uri.fsPath, "--json"]);
  const { kept }: Report = JSON.parse(output);
  for (const { file, lines_in } of kept) {
    await window.showTextDocument(Uri.file(lines_in), { preview: false });
    window.showWarningMessage(
      `${basename(file)} is left as it is. See that it has the lines of ${basename(lines_in)}.`,
    );
  }
  window.showInformationMessage(
    "The schemas are in .hivestate. With Even Better TOML or Tombi installed, reload the window to get completion.",
  );
}

/** Asks once for each folder, when one of our files is first opened in it. */
export async function offerSchemas(document: TextDocument, asked: Memento): Promise<void> {
  const folder = workspace.getWorkspaceFolder(document.uri);
  if (folder?.uri.scheme !== "file" || !workspace.isTrusted || !OUR_FILES.test(document.uri.path)) return;
  const key = `schemas offered in ${folder.uri}`;
  if (asked.get(key) || existsSync(join(folder.uri.fsPath, ".hivestate"))) return;
  await asked.update(key, true);
  const answer = await window.showInformationMessage(
    "Set up completion for Hivestate's levels and scenarios? That adds .hivestate, .taplo.toml and tombi.toml to this folder.",
    "Set Up",
  );
  if (answer) await setUpSchemas(folder);
}
