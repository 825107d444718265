import type { Choices } from "../generated/workshop";
import { hasFields } from "../kept-records";

// Browsers keep these, and exports hold them. So fields may be added, but never renamed or taken away.

/** All times are in milliseconds since 1970. */
export interface BrainRecord {
  name: string;
  game: string;
  createdAt: number;
  deletedAt?: number;
  /** The challenge that it is the answer to. */
  challenge?: { course: string; file: string };
  /** The match that it was last chosen for. */
  match?: Choices;
}

export interface VersionRecord {
  /** The id of its brain. */
  brain: string;
  text: string;
  at: number;
}

export interface Version extends VersionRecord {
  id: string;
}

export interface OwnBrain extends BrainRecord {
  id: string;
  /** The newest first. */
  versions: [Version, ...Version[]];
}

export function isBrainRecord(value: unknown): value is BrainRecord {
  return hasFields(value, { name: "string", game: "string", createdAt: "number" });
}

export function isVersionRecord(value: unknown): value is VersionRecord {
  return hasFields(value, { brain: "string", text: "string", at: "number" });
}

/** `crypto.randomUUID` is missing from a page that a classroom reaches without HTTPS. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
