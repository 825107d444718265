import type { JSX } from "preact";
import type { ChaseView } from "../../generated/professor";
import type { Frame } from "../../generated/sim";
import { Bubble } from "../../ui/Bubble";
import { clock } from "../../ui/clock";

export function Hud({
  frame: { view, piloted },
  mostBubbles,
}: {
  frame: Frame<ChaseView>;
  mostBubbles: number;
}): JSX.Element {
  // A spectator is shown the professor who is worst off.
  const counts = view.professors.map((professor) => professor?.bubbles ?? 0);
  const bubbles = counts[piloted ?? -1] ?? Math.max(...counts);
  const pips = Array.from({ length: mostBubbles + 1 }, (_, pip) => pip);
  return (
    <>
      {view.own_bubbles.map(({ since, text, on_screen }) => (
        <Bubble key={since} kind="question" onScreen={on_screen}>
          {text}
        </Bubble>
      ))}
      <section
        class={`danger panel ${bubbles >= mostBubbles - 1 && bubbles > 0 ? "dire" : ""}`}
        aria-label="Danger"
      >
        <time>{clock(Math.floor(view.verdict.survived_seconds))}</time>
        <span class="pips">
          {pips.map((pip) => (
            <i key={pip} class={pip < bubbles ? "lit" : ""} />
          ))}
        </span>
        <small>{view.students.length === 1 ? "1 student" : `${view.students.length} students`}</small>
        <small>
          <output aria-label="Questions">{bubbles}</output> of {mostBubbles + 1} questions
        </small>
      </section>
    </>
  );
}
