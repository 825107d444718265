import { signal } from "@preact/signals";
import type { Courses } from "../challenges/courses";
import type { Launcher } from "./launcher";

export type DialogName = "brains" | "challenges" | "share" | "words";

/** Which dialog is open, of those that can be over the title screen as well as over a match. */
export class Dialogs {
  readonly shown = signal<DialogName | undefined>();

  constructor(
    private readonly launcher: Launcher,
    private readonly courses: Courses,
  ) {}

  open(name: DialogName): void {
    this.shown.value = name;
    // An answer among the brains opens in its challenge, so that list needs the courses too.
    if (name === "brains" || name === "challenges") this.courses.list();
  }

  close(): void {
    this.shown.value = undefined;
    this.launcher.trouble.value = undefined;
  }
}
