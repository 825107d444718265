import { stem } from "../files";
import { recall, remember, rememberedKeys } from "../storage";
import { readUnsavedTexts } from "../workshop/draft-storage";
import type { Library } from "./library";

/** `draft.GAME.SIDE.NAME` is the first release's key. `drafts.GAME.KIND.…` is that of today's unsaved edits. */
const DRAFT_KEY = /^drafts?\.([^.]+)\.(?:built-in\.\d+|file|\d+|(recorded))\.(.*)$/s;

/**
 * Makes a named brain of each text that was left in the editor before the page had those. It happens once.
 * The texts also stay where they are, since the editor offers each beside the brain that it is an edit of.
 */
export function takeOverDrafts(library: Library): void {
  if (recall("drafts-taken-over") !== null) return;
  for (const key of rememberedKeys().sort()) {
    const [, game, recorded, original = ""] = DRAFT_KEY.exec(key) ?? [];
    const texts = readUnsavedTexts(key, "browser") ?? [];
    // The ids follow from the key, so two tabs that open together make one brain.
    const id = `from ${key}`;
    if (!game || texts.length === 0 || library.brains.get(id)) continue;
    const name = library.freeName(`${recorded ?? stem(original)} edited`, game);
    for (const [index, { text, typedAt }] of texts.entries()) {
      library.versions.set(`${id} ${index}`, { brain: id, text, at: typedAt ?? Date.now() });
    }
    library.brains.set(id, { name, game, createdAt: Date.now() });
  }
  if (!library.isAtRisk) remember("drafts-taken-over", "yes");
}
