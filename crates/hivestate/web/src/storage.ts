/** What the page remembers. A browser that forbids storage throws on any use of it, and then it remembers nothing. */
export function recall(key: string, scope: "browser" | "tab" = "browser"): string | null {
  try {
    return (scope === "tab" ? sessionStorage : localStorage).getItem(`hivestate.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string, scope: "browser" | "tab" = "browser"): void {
  try {
    (scope === "tab" ? sessionStorage : localStorage).setItem(`hivestate.${key}`, value);
  } catch {
    // See above.
  }
}
