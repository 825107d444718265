import { recall, remember } from "../storage";

export interface UnsavedText {
  text: string;
  /** The saved text that it was begun from. */
  base: string;
  /** In milliseconds since 1970. The first release kept no time. */
  typedAt?: number;
}

/**
 * Where the browser keeps the unsaved texts of one brain. All tabs share a list, with a text for each tab that has
 * typed one, so a text outlasts its tab. Each tab also has a copy of its own, to know it again after a reload.
 */
export class DraftStorage {
  private readonly key: string;

  /** Under `legacyKey`, the first release kept one text for all brains of a name, whatever their folder. */
  constructor(
    id: string,
    private readonly legacyKey: string,
  ) {
    this.key = `drafts.${id}`;
  }

  /** The latest comes first. */
  ofAllTabs(): UnsavedText[] {
    return readUnsavedTexts(this.key, "browser") ?? [];
  }

  /** It is empty if this tab has saved or reverted its text, and undefined if it has typed none. */
  ofThisTab(): UnsavedText[] | undefined {
    return readUnsavedTexts(this.key, "tab");
  }

  legacy(): UnsavedText | undefined {
    return readUnsavedTexts(this.legacyKey, "browser")?.[0];
  }

  /** Puts this tab's text, if it has one, in place of the obsolete ones. Says whether the browser took it. */
  write(own: UnsavedText | undefined, obsolete: string[]): boolean {
    const ownList = own ? [own] : [];
    const others = this.ofAllTabs().filter(({ text }) => text !== own?.text && !obsolete.includes(text));
    const all = [...ownList, ...others];
    const stored = all.length > 0 ? JSON.stringify(all) : null;
    remember(this.key, stored);
    // If the new copy does not fit, an older one must not be left to stand for it.
    remember(this.key, null, "tab");
    remember(this.key, JSON.stringify(ownList), "tab");
    if (recall(this.key) !== stored) return false;
    // A legacy text that has only been looked at stays where it is, since it may be another folder's.
    const legacy = this.legacy();
    if (legacy && obsolete.includes(legacy.text)) remember(this.legacyKey, null);
    return true;
  }
}

export function readUnsavedTexts(key: string, scope: "browser" | "tab"): UnsavedText[] | undefined {
  const stored = recall(key, scope);
  if (stored === null) return undefined;
  try {
    // The first release stored one text, and not a list.
    const parsed = JSON.parse(stored);
    const drafts = Array.isArray(parsed) ? parsed : [parsed];
    return drafts.filter((draft) => typeof draft?.text === "string");
  } catch {
    return undefined;
  }
}
