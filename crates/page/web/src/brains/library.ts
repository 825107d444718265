import { batch, computed, signal } from "@preact/signals";
import { KeptRecords } from "../kept-records";
import { recall, remember } from "../storage";
import { surplusVersions } from "./history";
import {
  type BrainRecord,
  isBrainRecord,
  isVersionRecord,
  newId,
  type OwnBrain,
  type Version,
} from "./records";

export const LONGEST_NAME = 60;
/** Typing goes into one version for this long, so that a slip of the hand loses no more. */
const TYPING_MILLISECONDS = 10 * 60 * 1000;

/**
 * The person's own brains. Whatever is typed is kept at once, in a version that only this page writes to.
 * So two tabs never overwrite each other, and a tab that has typed goes on showing its own text.
 */
export class Library {
  readonly brains = new KeptRecords("brain", isBrainRecord);
  readonly versions = new KeptRecords("version", isVersionRecord);
  /** The one that was changed last comes first. */
  readonly all = computed(() => this.assemble());
  /** By brain, the version that this page has last written or chosen. */
  private readonly chosen = signal<ReadonlyMap<string, Version>>(new Map());
  /** By brain, since when typing has gone into that version. */
  private readonly typingSince = new Map<string, number>();

  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.isAtRisk) event.preventDefault();
    });
  }

  /** Whether there is something that the browser has refused to keep. */
  get isAtRisk(): boolean {
    return this.brains.unkept.value.size + this.versions.unkept.value.size > 0;
  }

  /** Those that are not deleted. */
  present(game?: string): OwnBrain[] {
    return this.all.value.filter((brain) => !brain.deletedAt && (game ?? brain.game) === brain.game);
  }

  find(id: string | undefined): OwnBrain | undefined {
    return this.all.value.find((brain) => brain.id === id);
  }

  hasText(text: string): boolean {
    return this.present().some(({ versions }) => versions.some((version) => version.text === text));
  }

  /** The version in this tab's editor. */
  current({ id, versions }: OwnBrain): Version {
    const beforeReload = recall(`editing.${id}`, "tab");
    return (
      this.chosen.value.get(id) ?? versions.find((version) => version.id === beforeReload) ?? versions[0]
    );
  }

  /** A text that another tab has written since this one did. */
  newerElsewhere(brain: OwnBrain): Version | undefined {
    const [newest] = brain.versions;
    return newest.text === this.current(brain).text ? undefined : newest;
  }

  /** If the name is taken, it gets a number. */
  add(details: Omit<BrainRecord, "createdAt">, text: string): OwnBrain {
    const id = newId();
    const record = { ...details, name: this.freeName(details.name, details.game), createdAt: Date.now() };
    const version = { brain: id, text, at: Date.now() };
    const versionId = newId();
    batch(() => {
      this.versions.set(versionId, version);
      this.brains.set(id, record);
    });
    return { ...record, id, versions: [{ ...version, id: versionId }] };
  }

  change(id: string, changes: Partial<BrainRecord>): void {
    const record = this.brains.get(id);
    if (record) this.brains.set(id, { ...record, ...changes });
  }

  /** Gives the reason if the name will not do. */
  rename(brain: OwnBrain, typed: string): string | undefined {
    const name = typed.trim();
    if (name === "") return "A brain needs a name.";
    if (this.isTaken(name, brain.game, brain.id)) return `You have a brain called ${name} already.`;
    this.change(brain.id, { name });
    return undefined;
  }

  delete(brain: OwnBrain): void {
    this.change(brain.id, { deletedAt: Date.now() });
  }

  undelete(brain: OwnBrain): void {
    this.change(brain.id, { deletedAt: undefined, name: this.freeName(brain.name, brain.game) });
  }

  /** Frees the room that a deleted brain takes. */
  erase(brain: OwnBrain): void {
    batch(() => {
      this.brains.delete(brain.id);
      for (const version of brain.versions) this.versions.delete(version.id);
      this.brains.keepAgain();
    });
  }

  type(brain: OwnBrain, text: string): void {
    const earlier = this.current(brain);
    const now = Date.now();
    const since = this.typingSince.get(brain.id);
    const isSameVersion = since !== undefined && now - since < TYPING_MILLISECONDS;
    if (!isSameVersion) this.typingSince.set(brain.id, now);
    // A clock that has been set back must not put new text below old.
    const at = Math.max(now, brain.versions[0].at + 1);
    const id = isSameVersion ? earlier.id : newId();
    batch(() => {
      this.versions.set(id, { brain: brain.id, text, at });
      this.choose({ id, brain: brain.id, text, at });
    });
  }

  /** Makes the present text a version that later typing leaves as it is, and gives it. */
  seal(brain: OwnBrain): Version {
    const version = this.current(brain);
    const { id, ...record } = version;
    // Another tab may have thinned it out.
    if (!this.versions.get(id)) this.versions.set(id, record);
    if (this.typingSince.delete(brain.id)) {
      for (const surplus of surplusVersions(brain.versions)) {
        if (surplus.id !== id) this.versions.delete(surplus.id);
      }
    }
    return version;
  }

  /** Goes on from another text, and keeps the present one as a version. */
  replaceText(brain: OwnBrain, text: string): void {
    if (this.seal(brain).text === text) return;
    this.type(brain, text);
    this.typingSince.delete(brain.id);
  }

  /** Shows a version in this tab's editor, and writes nothing. */
  open(version: Version): void {
    this.typingSince.delete(version.brain);
    this.choose(version);
  }

  freeName(wanted: string, game: string): string {
    const base = wanted.slice(0, LONGEST_NAME - 5).trim() || "brain";
    let name = base;
    for (let number = 2; this.isTaken(name, game); number += 1) name = `${base} ${number}`;
    return name;
  }

  private isTaken(name: string, game: string, exceptBy?: string): boolean {
    return this.present(game).some(
      (other) => other.id !== exceptBy && other.name.toLowerCase() === name.toLowerCase(),
    );
  }

  private choose(version: Version): void {
    remember(`editing.${version.brain}`, version.id, "tab");
    this.chosen.value = new Map(this.chosen.value).set(version.brain, version);
  }

  private assemble(): OwnBrain[] {
    const newestFirst = [...this.versions.all.value].sort(([, one], [, other]) => other.at - one.at);
    const brains = new Map<string, OwnBrain>();
    for (const [id, record] of newestFirst) {
      const version = { ...record, id };
      const known = brains.get(record.brain);
      const details = this.brains.get(record.brain);
      if (known) known.versions.push(version);
      else if (details) brains.set(record.brain, { ...details, id: record.brain, versions: [version] });
    }
    return [...brains.values()];
  }
}
