import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ReportView } from "../brains/ReportView";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { Prose, WithCode } from "../ui/Prose";
import type { CourseFile } from "./challenges";
import { challengeId } from "./courses";

type Props = CourseFile & { session: Session };

/** The challenge that is being played: its goal, its text, its hints, and how the last check went. */
export function Brief(props: Props): JSX.Element {
  const { session, course, file } = props;
  const id = challengeId(course, file);
  const judgement = session.judge.about(id);
  const hintCount = session.challenges.hintsShown(props);
  const outcome = useRef<HTMLDivElement>(null);
  const hints = useRef<HTMLOListElement>(null);
  const state = judgement?.state;
  useLayoutEffect(() => {
    if (hintCount > 0) hints.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [hintCount]);
  useLayoutEffect(() => {
    if (state) outcome.current?.scrollIntoView({ block: "start" });
  }, [state]);
  return (
    <section class="brief" aria-label="Challenge">
      <Heading {...props} />
      <div key={id} class="lesson">
        {file.challenge && (
          <>
            <p class="goal">
              <strong>Goal.</strong> <WithCode text={file.challenge.goal} />
            </p>
            <Prose text={file.challenge.text} />
            <ol ref={hints} aria-label="Hints">
              {file.challenge.hints.slice(0, hintCount).map((hint) => (
                <li key={hint} class="hint-text">
                  <Prose text={hint} />
                </li>
              ))}
            </ol>
          </>
        )}
        <div ref={outcome}>{judgement && <ReportView session={session} judgement={judgement} />}</div>
      </div>
      <NextSteps {...props} />
    </section>
  );
}

/** A challenge stays passed, even if the answer or the goal has changed since. */
function hasJustFailed({ session, course, file }: Props): boolean {
  return session.judge.about(challengeId(course, file))?.report?.standing === "bad";
}

function Heading(props: Props): JSX.Element {
  const { session, course, file } = props;
  const challenges = course.files.filter(({ challenge }) => challenge);
  return (
    <header>
      <h3>
        {file.challenge?.title ?? file.name}{" "}
        {session.courses.isPassed(course, file) && (
          <span class="passed">✓ passed{hasJustFailed(props) && " before"}</span>
        )}
      </h3>
      <Button kind="plain" label="All challenges" onClick={() => session.dialogs.open("challenges")}>
        {file.challenge ? `${challenges.indexOf(file) + 1} of ${challenges.length}` : "All"}
      </Button>
    </header>
  );
}

function NextSteps(props: Props): JSX.Element | null {
  const { session, course, file } = props;
  const { challenges, library, workshop } = session;
  const { challenge } = file;
  if (!challenge) return null;
  const next = course.files.slice(course.files.indexOf(file) + 1).find((later) => later.challenge);
  const isDone = session.courses.isPassed(course, file) && !hasJustFailed(props);
  const hintCount = challenges.hintsShown(props);
  const { answer } = challenges;
  const isChanged = answer && library.current(answer).text !== challenge.starter;
  const startOver = (): void => {
    if (!answer) return;
    library.replaceText(answer, challenge.starter);
    workshop.showTab("Edit");
    session.membership.announce("The starter is back. Your text is kept under Versions, in the Test tab.");
  };
  return (
    <div class="actions">
      {isDone && next && (
        <Button icon="step" kind="primary" onClick={() => challenges.open({ course, file: next })}>
          Next: {next.challenge?.title}
        </Button>
      )}
      {isDone && !next && <p>That was the last one. The Test tab plays your brain up the whole ladder.</p>}
      {workshop.tab.value !== "Edit" && (
        <Button
          icon="pencil"
          kind={isDone ? "plain" : "primary"}
          onClick={() => workshop.edit(file.side, "draft")}
        >
          {hasJustFailed(props) ? "Back to the editor" : "Edit the brain"}
        </Button>
      )}
      {!isDone && hintCount < challenge.hints.length && (
        <Button icon="help" kind="plain" onClick={() => challenges.showHint(props)}>
          Hint {hintCount + 1} of {challenge.hints.length}
        </Button>
      )}
      {isChanged && <Button onClick={startOver}>Start over</Button>}
    </div>
  );
}
