import { useEffect, useState } from "preact/hooks";
import { recall, remember } from "../storage";

interface Draft {
  text: string;
  /** The saved text that it was begun from. */
  base: string;
}

/** The text in the editor. While it is not the saved text, the browser keeps it, so that it survives a reload. */
export function useDraft(
  key: string,
  saved: string,
): { text: string; isStale: boolean; setText(text: string): void } {
  const [draft, setDraft] = useState(() => read(key));
  const setText = (text: string): void => {
    const next = text === saved ? undefined : { text, base: draft?.base ?? saved };
    remember(key, next ? JSON.stringify(next) : null);
    setDraft(next);
  };
  useEffect(() => {
    if (draft?.text === saved) setText(saved);
  });
  return {
    text: draft?.text ?? saved,
    isStale: draft !== undefined && draft.base !== saved && draft.text !== saved,
    setText,
  };
}

function read(key: string): Draft | undefined {
  try {
    const { text, base } = JSON.parse(recall(key) ?? "{}");
    return typeof text === "string" ? { text, base: String(base) } : undefined;
  } catch {
    return undefined;
  }
}
