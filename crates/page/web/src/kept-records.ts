import { signal } from "@preact/signals";
import { ownKey, recallJson, remember, rememberedKeys } from "./storage";

/**
 * Records of one kind that the browser keeps for all tabs. Each has a key of its own, so two tabs that write
 * different records never undo each other's work. What the browser refuses lasts as long as the page.
 */
export class KeptRecords<Value> {
  readonly all = signal<ReadonlyMap<string, Value>>(new Map());
  /** The ids of the records that the browser has refused, as when its storage is full or blocked. */
  readonly unkept = signal<ReadonlySet<string>>(new Set());

  /** A record that fails `isValid` stays in the browser, since a later release may have written it. */
  constructor(
    readonly kind: string,
    readonly isValid: (value: unknown) => value is Value,
  ) {
    this.load(rememberedKeys());
    addEventListener("storage", ({ key }) => {
      if (key === null) this.loadAll();
      else this.load([ownKey(key) ?? ""]);
    });
    // A page that comes back from the browser's history has missed the events.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.loadAll();
    });
  }

  get(id: string): Value | undefined {
    return this.all.value.get(id);
  }

  set(id: string, value: Value): void {
    this.all.value = new Map(this.all.value).set(id, value);
    this.keep([...this.unkept.value, id]);
  }

  delete(id: string): void {
    const all = new Map(this.all.value);
    all.delete(id);
    remember(`${this.kind}.${id}`, null);
    this.all.value = all;
    this.keepAgain();
  }

  /** Offers the browser what it has refused, for when there may be room again. */
  keepAgain(): void {
    this.keep([...this.unkept.value]);
  }

  private keep(ids: string[]): void {
    const refused = new Set<string>();
    for (const id of new Set(ids)) {
      const value = this.get(id);
      if (value !== undefined && !remember(`${this.kind}.${id}`, JSON.stringify(value))) refused.add(id);
    }
    if (refused.size > 0 || this.unkept.value.size > 0) this.unkept.value = refused;
  }

  private loadAll(): void {
    const known = [...this.all.value.keys()].map((id) => `${this.kind}.${id}`);
    this.load([...known, ...rememberedKeys()]);
  }

  private load(keys: string[]): void {
    const ownKeys = keys.filter((key) => key.startsWith(`${this.kind}.`));
    if (ownKeys.length === 0) return;
    const all = new Map(this.all.value);
    for (const key of ownKeys) {
      const id = key.slice(this.kind.length + 1);
      const value = recallJson<unknown>(key);
      if (this.unkept.value.has(id)) continue;
      if (this.isValid(value)) all.set(id, value);
      else all.delete(id);
    }
    this.all.value = all;
  }
}

/** Whether something is an object with these fields, each of the type that `typeof` calls so. */
export function hasFields(value: unknown, fields: Record<string, string>): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(fields).every(([name, type]) => typeof Reflect.get(value, name) === type);
}
