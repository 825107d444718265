import { batch, signal } from "@preact/signals";
import type { BrainCard, MindCard } from "../generated/workshop";
import { DraftStorage, type UnsavedText } from "./draft-storage";

/** The text of one brain in this tab's editor. While it is not the saved text, the browser keeps it. */
export class Draft {
  readonly text = signal("");
  /** What else the browser has for this brain: from other tabs, or from the first release. */
  readonly others = signal<UnsavedText[]>([]);
  /** Whether the browser refuses to keep the text, as when its storage is full or forbidden. */
  readonly isAtRisk = signal(false);
  private readonly saved = signal("");
  /** The saved text that the edit was begun from. */
  private readonly base = signal("");
  /** False while it only shows what another tab typed, which is that tab's to replace. */
  private isOwn: boolean;
  private textBeingSaved: string | undefined;

  constructor(
    private readonly storage: DraftStorage,
    brain: BrainCard,
  ) {
    const ofThisTab = storage.ofThisTab();
    // Nothing says which brain a legacy text was for, so it opens by itself only on the text that it was begun from.
    const legacy = storage.legacy();
    const fittingLegacy = legacy?.base === brain.saved && !brain.is_recorded ? legacy : undefined;
    const start = ofThisTab ? ofThisTab[0] : (storage.ofAllTabs()[0] ?? fittingLegacy);
    this.isOwn = ofThisTab !== undefined;
    this.saved.value = brain.saved;
    this.text.value = start?.text ?? brain.saved;
    this.base.value = start && start.text !== brain.saved ? start.base : brain.saved;
    this.noteOtherTabs();
  }

  get isUnsaved(): boolean {
    return this.text.value !== this.saved.value;
  }

  /** Whether somebody else has saved a text since this edit was begun. */
  get isStale(): boolean {
    return this.isUnsaved && this.base.value !== this.saved.value;
  }

  setText(text: string): void {
    const earlier = this.text.value;
    batch(() => {
      this.text.value = text;
      if (!this.isUnsaved) this.base.value = text;
      this.store([earlier]);
    });
  }

  revert(): void {
    this.setText(this.saved.value);
  }

  /** Edits another text. The present one, if it is unsaved, joins the others. */
  switchTo({ text, base }: UnsavedText): void {
    batch(() => {
      this.store([]);
      this.text.value = text;
      this.base.value = base;
      this.store([]);
    });
  }

  /** For when the text is sent to be saved. Typing may go on before the server answers. */
  noteSaving(): void {
    this.textBeingSaved = this.text.value;
  }

  /** The server has saved this tab's text, so whatever has been typed since is an edit of that. */
  noteSaved(saved: string): void {
    batch(() => {
      this.saved.value = saved;
      this.base.value = saved;
      // What was saved may differ from what was sent, in its no-break spaces.
      this.setText(this.text.value === this.textBeingSaved ? saved : this.text.value);
    });
  }

  /** Takes the saved text as the server last told it. Unsaved text stays as it is. */
  follow(saved: string): void {
    if (saved === this.saved.value) return;
    batch(() => {
      if (!this.isUnsaved) this.text.value = saved;
      this.saved.value = saved;
      if (!this.isUnsaved) this.base.value = saved;
      if (!this.isUnsaved && this.isOwn) this.store([]);
      this.listOthers();
    });
  }

  /** A tab that began from this one's text replaces it as it types, so the text is put back. */
  noteOtherTabs(): void {
    const isStored = this.storage.ofAllTabs().some(({ text }) => text === this.text.value);
    if (this.isOwn && this.isUnsaved && !isStored) this.store([]);
    this.listOthers();
  }

  private store(obsolete: string[]): void {
    const own = { text: this.text.value, base: this.base.value, typedAt: Date.now() };
    const isStored = this.storage.write(this.isUnsaved ? own : undefined, [...obsolete, this.saved.value]);
    this.isAtRisk.value = this.isUnsaved && !isStored;
    this.isOwn = true;
    this.listOthers();
  }

  private listOthers(): void {
    const legacy = this.storage.legacy();
    const all = this.storage.ofAllTabs();
    if (legacy && all.every(({ text }) => text !== legacy.text)) all.push(legacy);
    this.others.value = all.filter(({ text }) => text !== this.text.value && text !== this.saved.value);
  }
}

/** The drafts of all brains that this tab has had in its editor. They outlast the editor and the match. */
export class Drafts {
  private readonly byId = new Map<string, Draft>();

  constructor() {
    addEventListener("storage", () => {
      for (const draft of this.byId.values()) draft.noteOtherTabs();
    });
    addEventListener("beforeunload", (event) => {
      if ([...this.byId.values()].some((draft) => draft.isAtRisk.value)) event.preventDefault();
    });
  }

  find(id: string): Draft | undefined {
    return this.byId.get(id);
  }

  open(game: string, side: number, mind: MindCard, brain: BrainCard): Draft {
    let draft = this.byId.get(brain.id);
    if (!draft) {
      const legacyKey = `draft.${game}.${mind.is_file ? "file" : side}.${mind.name}`;
      draft = new Draft(new DraftStorage(brain.id, legacyKey), brain);
      this.byId.set(brain.id, draft);
    }
    return draft;
  }
}
