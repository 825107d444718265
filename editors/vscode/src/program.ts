/** The `hivestate` program, or that of a game of the user's own. It is always started with no shell. */

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";

export interface Program {
  /** A name to look for on the `PATH`, or a full path. */
  command: string;
  /** The folder that it runs in. */
  folder: string;
}

/** The program itself is missing or unfit, so the setting for its path is what to change. */
export class ProgramError extends Error {}

/** `setting` is a name, or a path that may start from `folder` or from `~`. */
export function locate(setting: string, folder: string): Program {
  const written = setting.trim() || "hivestate";
  if (basename(written) === written) return { command: written, folder };
  const path = written.replace(/^\$\{workspaceFolder\}/, ".");
  const command = /^~[/\\]/.test(path) ? join(homedir(), path.slice(1)) : resolve(folder, path);
  return { command, folder };
}

export function cannotStart(program: Program, cause: { code?: unknown; message: string }): ProgramError {
  const reason = cause.code === "ENOENT" ? "was not found" : `could not be started (${cause.message})`;
  return new ProgramError(
    `The program "${program.command}" ${reason}. Install Hivestate, or give its path in the setting hivestate.path.`,
  );
}

/** The mistake that a command with `--json` has printed in place of its result. */
export function refusal(output: string): Error | undefined {
  try {
    const { message, file, line } = JSON.parse(output);
    if (typeof message !== "string") return undefined;
    return new Error(line ? `${basename(file)}:${line}: ${message}` : message);
  } catch {
    return undefined;
  }
}

/** What a command that ends by itself prints. */
export function run(program: Program, words: string[]): Promise<string> {
  const options = { cwd: program.folder, timeout: 60_000, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(program.command, words, options, (error, output) => {
      if (!error) resolve(output);
      else if (typeof error.code === "string") reject(cannotStart(program, error));
      else reject(refusal(output) ?? lacksCommand(program, words));
    });
    child.stdin?.end();
  });
}

function lacksCommand(program: Program, words: string[]): ProgramError {
  return new ProgramError(
    `"${program.command} ${words.join(" ")}" failed. Check that the setting hivestate.path names Hivestate, and not an old one.`,
  );
}
