/** Whether the main pointer is a finger. The style sheets ask the same. */
export function isTouch(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** The word for picking something on this screen, to begin a sentence. */
export const CLICK = isTouch() ? "Tap" : "Click";
