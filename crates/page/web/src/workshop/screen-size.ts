import { type ReadonlySignal, signal } from "@preact/signals";

function matching(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

/** Whether a challenge has a column of its own beside the tabs. Otherwise it is one of them. */
export const hasRoomForBrief = matching("(width >= 1080px) and (height >= 480px)");

/** As in `workshop.css`, the editor then takes the whole screen. */
export const editorHidesMatch = matching("(width < 720px), (height < 480px)");
