import { signal } from "@preact/signals";
import type { Authoring } from "../brains/authoring";
import type { Judge } from "../brains/judge";
import { brainKey, type Lender, versionKey } from "../brains/lending";
import type { Library } from "../brains/library";
import type { OwnBrain } from "../brains/records";
import type { CourseCard, FileCard, Report } from "../generated/workshop";
import type { Launcher } from "../session/launcher";
import type { Playback } from "../session/playback";
import { hasRoomForBrief } from "../workshop/screen-size";
import type { Workshop } from "../workshop/workshop";
import { type Courses, challengeId } from "./courses";

export interface CourseFile {
  course: CourseCard;
  file: FileCard;
}

/** What a person does with a challenge: open it with their answer so far, and have that checked. */
export class Challenges {
  /** By challenge, how many hints have been asked for. */
  private readonly hints = signal<ReadonlyMap<string, number>>(new Map());

  constructor(
    private readonly courses: Courses,
    private readonly library: Library,
    private readonly lender: Lender,
    private readonly judge: Judge,
    private readonly authoring: Authoring,
    private readonly launcher: Launcher,
    private readonly playback: Playback,
    private readonly workshop: Workshop,
  ) {}

  /** The file whose scenario is being played. */
  get onShow(): CourseFile | undefined {
    return this.find(this.playback.match.value?.choices.scenario);
  }

  /** The person's brain that is playing it. */
  get answer(): OwnBrain | undefined {
    return this.lender.brainOf(this.playback.match.value?.choices.minds[this.onShow?.file.side ?? -1]);
  }

  hintsShown({ course, file }: CourseFile): number {
    return this.hints.value.get(challengeId(course, file)) ?? 0;
  }

  showHint(asked: CourseFile): void {
    this.hints.value = new Map(this.hints.value).set(
      challengeId(asked.course, asked.file),
      this.hintsShown(asked) + 1,
    );
  }

  /** An answer is one of the person's brains, which begins as the starter. */
  open({ course, file }: CourseFile): void {
    if (!file.challenge) return;
    const { game } = file.opening;
    const isAnswer = ({ challenge }: OwnBrain): boolean =>
      challenge?.course === course.name && challenge.file === file.name;
    const details = { name: file.challenge.title, game, challenge: { course: course.name, file: file.name } };
    const answer =
      this.library.present(game).find(isAnswer) ?? this.library.add(details, file.challenge.starter);
    this.play(file, answer);
  }

  /** Opens an answer in its challenge, or beside an ordinary match if that challenge is gone. */
  resume(answer: OwnBrain): void {
    const found = this.find(answer.challenge);
    if (found) this.play(found.file, answer);
    else this.authoring.open(answer);
  }

  /** Checks the answer on show. A failure opens the tick that shows why, and a pass is played for the person to see. */
  check(): void {
    const { onShow, answer } = this;
    if (!onShow || !answer) return;
    const version = this.library.seal(answer);
    this.test(onShow, versionKey(version), (report) => {
      if (report.standing === "good") this.courses.notePassed(onShow.course, onShow.file);
      const present = this.answer;
      const hasMovedOn =
        !present || this.library.current(present).id !== version.id || !this.workshop.isOpen.value;
      if (hasMovedOn) return;
      const failure = report.rows.flatMap((row) => row.replays)[0];
      if (failure) this.authoring.watch(failure);
      else this.play(onShow.file, answer);
    });
  }

  /** Plays the scenarios of a file with a mind, or else with those that they name. */
  test({ course, file }: CourseFile, mind: string | null, onDone?: (report: Report) => void): void {
    this.courses.send(course.name);
    this.lender.lend([mind]);
    this.judge.begin(
      challengeId(course, file),
      { type: "scenarios", course: course.name, file: file.name, mind },
      onDone,
    );
  }

  private play(file: FileCard, answer: OwnBrain): void {
    this.launcher.wantsSeat.value = false;
    this.workshop.showOnNextMatch(hasRoomForBrief.value ? "Edit" : "Task", file.side);
    this.launcher.play({ ...file.opening, minds: file.opening.minds.with(file.side, brainKey(answer)) });
  }

  private find(wanted: { course: string; file: string } | undefined): CourseFile | undefined {
    const course = wanted && this.courses.cards.value.get(wanted.course);
    const file = course?.files.find(({ name }) => name === wanted?.file);
    return course && file && { course, file };
  }
}
