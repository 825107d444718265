import { signal } from "@preact/signals";
import type { Notice } from "../generated/protocol";
import type { CourseCard, FileCard, ToolRequest } from "../generated/workshop";
import { KeptRecords } from "../kept-records";
import type { NamedBytes } from "../net/connection";
import { IS_SITE } from "../site";
import { fetchServedCourses, type ServedCourses } from "./served-courses";

/** The name of the course that comes with the games. */
export const BUILT_IN = "";

/** Each file's name and text. */
type CourseFiles = [string, string][];

function isCourseFiles(value: unknown): value is CourseFiles {
  const isFile = (file: unknown): boolean =>
    Array.isArray(file) && file.length === 2 && file.every((part) => typeof part === "string");
  return Array.isArray(value) && value.every(isFile);
}

/** The courses of challenges: the games' own, those that were dropped, and those that are served beside the site. */
export class Courses {
  /** Whether the games come with one. */
  readonly hasBuiltIn = signal(false);
  /** By name, what the workshop has made of each. */
  readonly cards = signal<ReadonlyMap<string, CourseCard>>(new Map());
  readonly dropped = new KeptRecords("course", isCourseFiles);
  /** When each challenge was first passed. */
  readonly passed = new KeptRecords("passed", (value): value is number => typeof value === "number");
  readonly served = signal<ServedCourses>({ courses: new Map(), complaints: [] });
  /** It is a new object for each drop, even of the same course. */
  readonly lastDropped = signal<{ name: string } | undefined>();
  private fetching: Promise<void> | undefined;

  constructor(
    private readonly ask: (request: ToolRequest) => void,
    private readonly upload: (files: NamedBytes[]) => void,
  ) {}

  /** Has the workshop read every course, so that they can be listed. */
  async list(): Promise<void> {
    if (this.hasBuiltIn.value) this.send(BUILT_IN);
    for (const name of this.dropped.all.value.keys()) this.send(name);
    await this.fetchServed();
    for (const name of this.served.value.courses.keys()) this.send(name);
  }

  /** They are fetched once, and only when they are wanted, so that they never hold the first match up. */
  fetchServed(): Promise<void> {
    const fetchAll = async (): Promise<void> => {
      if (IS_SITE) this.served.value = await fetchServedCourses();
    };
    this.fetching ??= fetchAll();
    return this.fetching;
  }

  has(name: string): boolean {
    return name === BUILT_IN ? this.hasBuiltIn.value : this.filesOf(name) !== undefined;
  }

  /** The workshop may be a new one, so it is sent a course again whenever that is to be played. */
  send(name: string): void {
    const files = this.filesOf(name);
    if (files) this.upload(files);
    else if (name === BUILT_IN && !this.cards.value.has(name)) this.ask({ type: "course" });
  }

  receive({ course, files }: Notice & { type: "course" }): void {
    if (files) {
      this.dropped.set(course.name, files);
      this.lastDropped.value = { name: course.name };
    }
    this.cards.value = new Map(this.cards.value).set(course.name, course);
  }

  /** Takes a dropped course off the list. The answers and the progress stay. */
  remove(name: string): void {
    const cards = new Map(this.cards.value);
    cards.delete(name);
    this.cards.value = cards;
    this.dropped.delete(name);
    if (this.has(name)) this.send(name);
  }

  isPassed(course: CourseCard, file: FileCard): boolean {
    return this.passed.get(challengeId(course, file)) !== undefined;
  }

  notePassed(course: CourseCard, file: FileCard): void {
    if (!this.isPassed(course, file)) this.passed.set(challengeId(course, file), Date.now());
  }

  /** A dropped course goes before a served one of its name, so that a teacher can try a change. */
  private filesOf(name: string): NamedBytes[] | undefined {
    const encode = ([name, text]: [string, string]): NamedBytes => ({
      name,
      bytes: new TextEncoder().encode(text),
    });
    return this.dropped.get(name)?.map(encode) ?? this.served.value.courses.get(name);
  }
}

/** Browsers keep progress under this, so its form must not change. */
export function challengeId(course: CourseCard, file: FileCard): string {
  return JSON.stringify([course.name, file.name]);
}
