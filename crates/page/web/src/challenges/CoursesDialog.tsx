import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { labelled, MindPicker } from "../brains/MindPicker";
import { ReportView } from "../brains/ReportView";
import { StorageWarning } from "../brains/StorageWarning";
import { pickFiles, pickFolder } from "../files";
import type { CourseCard } from "../generated/workshop";
import { isTouch } from "../input/touch";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { Complaint } from "../ui/Complaint";
import { Modal } from "../ui/Modal";
import { WithCode } from "../ui/Prose";
import type { CourseFile } from "./challenges";
import { BUILT_IN, challengeId } from "./courses";

/** Every course with its challenges, and which of those are passed. */
export function CoursesDialog({ session }: { session: Session }): JSX.Element {
  const { courses, launcher } = session;
  // A teacher's own course is what their students have come for.
  const isBuiltIn = (course: CourseCard): number => Number(course.name === BUILT_IN);
  const cards = [...courses.cards.value.values()].sort(
    (one, other) => isBuiltIn(one) - isBuiltIn(other) || one.name.localeCompare(other.name),
  );
  const complaints = [...courses.served.value.complaints, launcher.trouble.value ?? ""].join("\n").trim();
  const open = (files: File[]): void => void session.opener.open(files);
  return (
    <Modal title="Challenges" onClose={() => session.dialogs.close()}>
      <div class="listing">
        <StorageWarning session={session} />
        {complaints && <Complaint key={complaints} text={complaints} />}
        {cards.map((course) => (
          <CourseSection key={course.name} session={session} course={course} />
        ))}
        <p class="aside">
          A course of your own is a folder of scenario files. Drop it on the page, or open it here.
        </p>
        <div class="actions">
          <Button icon="open" kind="plain" onClick={() => pickFiles(open)}>
            Open files
          </Button>
          {!isTouch() && (
            <Button icon="open" kind="plain" onClick={() => pickFolder(open)}>
              Open a folder
            </Button>
          )}
        </div>
      </div>
    </Modal>
  );
}

function CourseSection({ session, course }: { session: Session; course: CourseCard }): JSX.Element {
  const { courses } = session;
  const challenges = course.files.filter(({ challenge }) => challenge);
  const open = challenges.filter((file) => !courses.isPassed(course, file));
  const title = course.name === BUILT_IN ? "From a first step to the top of the ladder" : course.name;
  const section = useRef<HTMLElement>(null);
  const lastDropped = courses.lastDropped.value;
  useLayoutEffect(() => {
    if (lastDropped?.name === course.name) section.current?.scrollIntoView();
  }, [lastDropped, course.name]);
  const isServed = courses.served.value.courses.has(course.name) && !courses.dropped.get(course.name);
  return (
    <section ref={section} aria-label={title}>
      <header>
        <h3>{title}</h3>
        {challenges.length > 0 && (
          <small>
            {challenges.length - open.length} of {challenges.length} passed
          </small>
        )}
        {courses.dropped.get(course.name) && (
          <Button icon="bin" label="Remove this course" onClick={() => courses.remove(course.name)} />
        )}
      </header>
      {courses.dropped.unkept.value.has(course.name) && (
        <p class="warning">The browser cannot keep this course. Open it again after a reload.</p>
      )}
      {course.complaints.length > 0 && (
        <pre role="alert">
          {course.complaints.join("\n")}
          {isServed && "\nEach file that a challenge needs must be named in courses.txt."}
        </pre>
      )}
      <ul>
        {course.files.map((file) => {
          if (!file.challenge)
            return <PlainTests key={file.name} session={session} course={course} file={file} />;
          const start = (): void => {
            session.dialogs.close();
            session.challenges.open({ course, file });
          };
          return (
            <li key={file.name} class="row">
              <button type="button" class="entry" aria-current={file === open[0]} onClick={start}>
                <strong>
                  {challenges.indexOf(file) + 1}. {file.challenge.title}{" "}
                  {courses.isPassed(course, file) && <span class="passed">✓ passed</span>}
                </strong>
                <small>
                  <WithCode text={file.challenge.goal} />
                </small>
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** A scenario file with no text is a test for any mind. */
function PlainTests({ session, course, file }: CourseFile & { session: Session }): JSX.Element {
  const { game } = file.opening;
  const [, builtIn = []] = session.launcher.cardOf(game)?.sides[file.side] ?? [];
  const minds = [
    { name: "", label: "The mind that it names" },
    ...labelled(builtIn, session.lender.offers(game)),
  ];
  const judgement = session.judge.about(challengeId(course, file));
  return (
    <li class="plain-tests" aria-label={file.name}>
      <strong>{file.name}</strong>
      <MindPicker
        action="Test"
        label="Mind to test"
        minds={minds}
        onGo={(mind) => session.challenges.test({ course, file }, mind || null)}
      />
      {judgement && <ReportView session={session} judgement={judgement} />}
    </li>
  );
}
