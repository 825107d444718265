/** What the user has chosen in VS Code's settings. */

import { homedir } from "node:os";
import { dirname } from "node:path";
import { type Uri, workspace } from "vscode";
import { locate, type Program } from "./program.ts";

/** The program for this file or folder, or else for the whole window. */
export function programFor(resource?: Uri): Program {
  // Even a bare name can mean a file in the folder, as it does on Windows.
  if (!workspace.isTrusted) throw new Error("Hivestate starts no program until you trust this folder.");
  const setting = workspace.getConfiguration("hivestate", resource).get("path", "");
  return locate(setting, folderOf(resource));
}

export function playArguments(brain: Uri): string[] {
  return workspace.getConfiguration("hivestate", brain).get("playArguments", []);
}

function folderOf(resource?: Uri): string {
  const folder = resource ? workspace.getWorkspaceFolder(resource) : undefined;
  const uri = (folder ?? workspace.workspaceFolders?.[0])?.uri;
  if (uri?.scheme === "file") return uri.fsPath;
  return resource ? dirname(resource.fsPath) : homedir();
}
