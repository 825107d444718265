import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ReportView } from "../brains/ReportView";
import type { ChallengeCard } from "../generated/workshop";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { Prose, WithCode } from "../ui/Prose";
import type { CourseFile } from "./challenges";
import { challengeId } from "./courses";

/** The challenge that is being played: its text, its goal, its hints, and how the last check went. */
export function Brief({ session }: { session: Session }): JSX.Element | null {
  const onShow = session.challenges.onShow;
  if (!onShow) return null;
  const id = challengeId(onShow.course, onShow.file);
  const { challenge } = onShow.file;
  return (
    <section key={id} class="brief" aria-label="Challenge">
      <Heading session={session} {...onShow} />
      {challenge && (
        <>
          <details class="lesson" open>
            <summary>What to know</summary>
            <Prose text={challenge.text} />
          </details>
          <p class="goal">
            <strong>Goal.</strong> <WithCode text={challenge.goal} />
          </p>
        </>
      )}
      <Outcome session={session} {...onShow} />
      {challenge && <Help session={session} challenge={challenge} />}
    </section>
  );
}

type Props = CourseFile & { session: Session };

function Heading({ session, course, file }: Props): JSX.Element {
  const challenges = course.files.filter(({ challenge }) => challenge);
  return (
    <header>
      <h3>
        {file.challenge?.title ?? file.name}{" "}
        {session.courses.isPassed(course, file) && <span class="passed">✓ passed</span>}
      </h3>
      <Button kind="plain" label="All challenges" onClick={() => session.dialogs.open("challenges")}>
        {file.challenge ? `${challenges.indexOf(file) + 1} of ${challenges.length}` : "All"}
      </Button>
    </header>
  );
}

function Outcome({ session, course, file }: Props): JSX.Element {
  const judgement = session.judge.about(challengeId(course, file));
  const later = course.files.slice(course.files.indexOf(file) + 1);
  const next = later.find(({ challenge }) => challenge);
  const isPassed = session.courses.isPassed(course, file);
  const box = useRef<HTMLDivElement>(null);
  const state = judgement?.state;
  useLayoutEffect(() => {
    if (state) box.current?.scrollIntoView({ block: "nearest" });
  }, [state]);
  return (
    <div ref={box} class="outcome">
      <div class="actions">
        {file.challenge && session.workshop.tab.value !== "Edit" && (
          <Button icon="pencil" kind="primary" onClick={() => session.workshop.edit(file.side, "draft")}>
            Back to the editor
          </Button>
        )}
        {isPassed && next && (
          <Button icon="step" kind="primary" onClick={() => session.challenges.open({ course, file: next })}>
            Next: {next.challenge?.title}
          </Button>
        )}
      </div>
      {isPassed && !next && <p>That was the last one. The Test tab plays your brain up the whole ladder.</p>}
      {judgement && <ReportView session={session} judgement={judgement} />}
    </div>
  );
}

function Help({ session, challenge }: { session: Session; challenge: ChallengeCard }): JSX.Element {
  const [shown, setShown] = useState(0);
  const { answer } = session.challenges;
  const isChanged = answer && session.library.current(answer).text !== challenge.starter;
  const startOver = (): void => {
    if (!answer) return;
    session.library.replaceText(answer, challenge.starter);
    session.workshop.showTab("Edit");
    session.membership.announce("The starter is back. Your text is kept under Versions, in the Test tab.");
  };
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    if (shown > 0) list.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [shown]);
  return (
    <div class="hints">
      <ol ref={list} aria-label="Hints">
        {challenge.hints.slice(0, shown).map((hint) => (
          <li key={hint}>
            <Prose text={hint} />
          </li>
        ))}
      </ol>
      <div class="actions">
        {shown < challenge.hints.length && (
          <Button icon="help" kind="plain" onClick={() => setShown(shown + 1)}>
            Hint {shown + 1} of {challenge.hints.length}
          </Button>
        )}
        {isChanged && <Button onClick={startOver}>Start over</Button>}
      </div>
    </div>
  );
}
