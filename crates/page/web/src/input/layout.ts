import { signal } from "@preact/signals";

/** What a US keyboard types on those keys that have a shortcut and are not letters. */
const US_SIGNS: Record<string, string> = { Comma: ",", Period: ".", BracketLeft: "[", BracketRight: "]" };

interface KeyboardApi {
  getLayoutMap(): Promise<Iterable<[string, string]>>;
}

/** What each key types, by its `code`, as far as that is known. */
const typed = signal<Record<string, string>>({});

/** Learns the keyboard's layout. Only some browsers tell it, so it also notes each key that is pressed. */
export function learnLayout(): void {
  const ask = async (): Promise<void> => {
    const { keyboard } = navigator as { keyboard?: KeyboardApi };
    const layout = await keyboard?.getLayoutMap().catch(() => undefined);
    if (layout) typed.value = Object.fromEntries(layout);
  };
  const note = ({ code, key, shiftKey, ctrlKey, altKey }: KeyboardEvent): void => {
    const character = key.toLowerCase();
    if (key.length !== 1 || shiftKey || ctrlKey || altKey || typed.value[code] === character) return;
    typed.value = { ...typed.value, [code]: character };
  };
  ask();
  addEventListener("focus", ask);
  addEventListener("keydown", note, { capture: true });
}

export function isKnown(code: string): boolean {
  return code in typed.value;
}

/** The character on the key at this place. */
export function characterAt(code: string): string {
  return inLatin(typed.value[code] ?? usCharacter(code) ?? "", code);
}

/**
 * The character whose shortcut a key stands for. `steering` has the keys that are taken by their places, such as those
 * of W, A, S and D. What one of them would type moves to the key with its US letter, which is free. So on AZERTY, where
 * Z walks forward, W zooms.
 */
export function shortcutOf({ key, code }: KeyboardEvent, steering: string[]): string {
  let character = inLatin(key.toLowerCase(), code);
  for (const _ of steering) {
    const taken = steering.find((code) => usCharacter(code) === character);
    if (taken) character = characterAt(taken);
  }
  return character;
}

/** The other way round: the character on the key that has this shortcut. */
export function keyFor(shortcut: string, steering: string[]): string {
  let character = shortcut;
  for (const _ of steering) {
    const taken = steering.find((code) => characterAt(code) === character);
    character = (taken && usCharacter(taken)) ?? character;
  }
  return character;
}

function usCharacter(code: string): string | undefined {
  return /^Key[A-Z]$/.test(code) ? code.slice(3).toLowerCase() : US_SIGNS[code];
}

/** A keyboard for another script, such as a Russian one, also has the US characters printed on it. */
function inLatin(character: string, code: string): string {
  const isAscii = /^[ -~]*$/.test(character);
  return isAscii ? character : (usCharacter(code) ?? character);
}
