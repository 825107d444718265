import { signal } from "@preact/signals";

/** The program that serves this page, for messages that say what to run. A game of one's own has its own name. */
export const programName = signal("hivestate");
