/** What the page remembers. A browser that forbids storage throws on any use of it, and then it remembers nothing. */
export function recall(key: string, scope: "browser" | "tab" = "browser"): string | null {
  try {
    return (scope === "tab" ? sessionStorage : localStorage).getItem(`hivestate.${key}`);
  } catch {
    return null;
  }
}

/** What was remembered as JSON, unless it is missing or damaged. */
export function recallJson<Value>(key: string, scope: "browser" | "tab" = "browser"): Value | undefined {
  try {
    return JSON.parse(recall(key, scope) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** A value of null forgets. It says whether the browser took it. */
export function remember(key: string, value: string | null, scope: "browser" | "tab" = "browser"): boolean {
  try {
    const storage = scope === "tab" ? sessionStorage : localStorage;
    if (value === null) storage.removeItem(`hivestate.${key}`);
    else storage.setItem(`hivestate.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/** The keys of all that this browser remembers for the page. */
export function rememberedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => ownKey(key) ?? []);
  } catch {
    return [];
  }
}

/** The page's name for one of the browser's keys, unless that belongs to another page of the same host. */
export function ownKey(key: string): string | undefined {
  return key.startsWith("hivestate.") ? key.slice("hivestate.".length) : undefined;
}
