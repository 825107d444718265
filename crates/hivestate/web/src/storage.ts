/** What the page remembers. A browser that forbids storage throws on any use of it, and then it remembers nothing. */
export function recall(key: string, scope: "browser" | "tab" = "browser"): string | null {
  try {
    return (scope === "tab" ? sessionStorage : localStorage).getItem(`hivestate.${key}`);
  } catch {
    return null;
  }
}

/** A value of null forgets. */
export function remember(key: string, value: string | null, scope: "browser" | "tab" = "browser"): void {
  try {
    const storage = scope === "tab" ? sessionStorage : localStorage;
    if (value === null) storage.removeItem(`hivestate.${key}`);
    else storage.setItem(`hivestate.${key}`, value);
  } catch {
    // See above.
  }
}
