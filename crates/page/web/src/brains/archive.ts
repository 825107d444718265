import { strToU8, zipSync } from "fflate";
import { download } from "../files";
import type { KeptRecords } from "../kept-records";
import type { Library } from "./library";
import { newId, type OwnBrain } from "./records";

/** Beside the brains, an export has this file, from which another browser gets their versions and the progress. */
export const BACKUP_FILE = "hivestate-backup.json";
const FORMAT = 1;

interface Backup {
  format: number;
  brains: Record<string, unknown>;
  versions: Record<string, unknown>;
  passed: Record<string, unknown>;
}

/** A brain's name may have characters that a file's cannot. */
export function fileName(brain: OwnBrain): string {
  return brain.name.replace(/^\.|[\\/:*?"<>|\p{Cc}]/gu, "_");
}

export function downloadBrain(library: Library, brain: OwnBrain): void {
  download(`${fileName(brain)}.brain`, library.seal(brain).text);
}

export function exportAll(library: Library, passed: KeptRecords<number>): void {
  const files = new Map<string, Uint8Array>();
  const taken = new Set<string>();
  for (const brain of library.present()) {
    const base = `${brain.game.replace(/\W/g, "_")}/${fileName(brain)}`;
    let path = `${base}.brain`;
    for (let number = 2; taken.has(path.toLowerCase()); number += 1) path = `${base} ${number}.brain`;
    taken.add(path.toLowerCase());
    files.set(path, strToU8(library.seal(brain).text));
  }
  const backup: Backup = {
    format: FORMAT,
    brains: Object.fromEntries(library.brains.all.value),
    versions: Object.fromEntries(library.versions.all.value),
    passed: Object.fromEntries(passed.all.value),
  };
  files.set(BACKUP_FILE, strToU8(JSON.stringify(backup)));
  download("hivestate-brains.zip", zipSync(Object.fromEntries(files)));
}

/** Adds what this browser lacks, and changes nothing that it has. It fails with the reason if the file is damaged. */
export function restoreBackup(text: string, library: Library, passed: KeptRecords<number>): void {
  const backup = parse(text);
  const versions = recordsOf(backup.versions, library.versions);
  const brains = recordsOf(backup.brains, library.brains);
  const passes = recordsOf(backup.passed, passed);
  for (const [id, version] of versions) {
    const known = library
      .find(version.brain)
      ?.versions.some((other) => other.text === version.text && other.at === version.at);
    if (!known) library.versions.set(library.versions.get(id) ? newId() : id, version);
  }
  for (const [id, brain] of brains) {
    const known = library.find(id);
    if (!known) library.brains.set(id, { ...brain, name: library.freeName(brain.name, brain.game) });
    else if (known.deletedAt && !brain.deletedAt) library.undelete(known);
  }
  for (const [id, time] of passes) {
    if (!passed.get(id)) passed.set(id, time);
  }
}

function parse(text: string): Backup {
  let backup: Backup | null;
  try {
    backup = JSON.parse(text);
  } catch (cause) {
    throw new Error(`${BACKUP_FILE} is damaged: ${cause}`);
  }
  if (backup?.format !== FORMAT)
    throw new Error(`${BACKUP_FILE} is not in format ${FORMAT}, which this release reads.`);
  return backup;
}

function recordsOf<Value>(stored: Record<string, unknown>, records: KeptRecords<Value>): [string, Value][] {
  return Object.entries(stored ?? {}).map(([id, value]) => {
    if (!records.isValid(value)) throw new Error(`${BACKUP_FILE} is damaged at the ${records.kind} ${id}.`);
    return [id, value];
  });
}
