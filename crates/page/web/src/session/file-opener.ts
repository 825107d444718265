import { BACKUP_FILE, restoreBackup } from "../brains/archive";
import type { Authoring } from "../brains/authoring";
import type { Judge } from "../brains/judge";
import type { Library } from "../brains/library";
import type { Courses } from "../challenges/courses";
import { messageOf, takeDrops, unzipped } from "../files";
import type { Notice } from "../generated/protocol";
import type { Dialogs } from "./dialogs";
import type { Launcher } from "./launcher";
import { LARGEST_UPLOAD, type Maps } from "./maps";
import type { Membership } from "./membership";

interface Parts {
  authoring: Authoring;
  courses: Courses;
  dialogs: Dialogs;
  judge: Judge;
  launcher: Launcher;
  library: Library;
  maps: Maps;
  membership: Membership;
}

/** Sends the files that are dropped or picked, and shows the brains or the course that the workshop finds in them. */
export class FileOpener {
  constructor(private readonly parts: Parts) {
    takeDrops((files) => this.open(files));
  }

  /** Brains, a course, a recording or a map with its tilesets, perhaps in a zip archive. */
  async open(given: File[] | Promise<File[]>): Promise<void> {
    const { launcher, maps } = this.parts;
    launcher.beginOpening();
    try {
      const files = await unzipped(await given, LARGEST_UPLOAD);
      const backup = files.find(({ name }) => name.split("/").at(-1) === BACKUP_FILE);
      if (backup) await this.openExport(backup, files);
      else await maps.open(files);
    } catch (error) {
      launcher.trouble.value = messageOf(error);
    }
  }

  /** One brain by itself opens in the editor, unless a list or a match is being chosen from. */
  takeBrains({ brains, are_alone: areAlone }: Notice & { type: "brains" }): void {
    const { authoring, dialogs, maps, membership } = this.parts;
    const [first, ...others] = authoring.takeIn(brains);
    if (!first) return;
    const isChoosing = maps.onOffer !== undefined || dialogs.shown.value === "brains";
    if (areAlone) maps.finish();
    if (!areAlone || isChoosing) {
      const subject =
        others.length === 0 ? `${first.name} is` : `${first.name} and ${others.length} more are`;
      membership.announce(`${subject} among your brains.`);
    } else if (others.length === 0) {
      dialogs.close();
      authoring.open(first);
    } else {
      dialogs.open("brains");
    }
  }

  takeCourse(notice: Notice & { type: "course" }): void {
    const { courses, dialogs, judge, maps, membership } = this.parts;
    courses.receive(notice);
    if (!notice.files) return;
    maps.finish();
    judge.forget();
    dialogs.open("challenges");
    membership.announce(`${notice.course.name} is open, among your challenges.`);
  }

  private async openExport(backup: File, files: File[]): Promise<void> {
    const { courses, dialogs, library, maps, membership } = this.parts;
    restoreBackup(await backup.text(), library, courses.passed);
    if (!membership.room.value) dialogs.open("brains");
    // A brain beside the backup may have been edited since it was exported.
    const others: File[] = [];
    for (const file of files) {
      if (file !== backup && !library.hasText(await file.text())) others.push(file);
    }
    if (others.length > 0) await maps.open(others);
  }
}
