import type { JSX } from "preact";
import type { Candidate, Mark, PlaceChoice } from "../generated/brain";
import { colourOfMerit } from "../stage/place-markers";
import { keepFocusAway } from "../ui/Button";
import { inFigures } from "./scores";
import type { Workshop } from "./workshop";

/** More would crowd out the rest of the tab. The ground has them all. */
const MOST_LISTED = 16;

interface Props {
  workshop: Workshop;
  choices: PlaceChoice[];
  marks: Mark[];
}

/** What the think drew on the ground. A click on an entry hides it there, so that others can be seen. */
export function Places({ workshop, choices, marks }: Props): JSX.Element {
  const { ground } = workshop;
  const markLines = [...new Set(marks.map(({ line }) => line))];
  const entries = [
    ...choices.map((choice) => ({ line: choice.line, content: <Choice choice={choice} /> })),
    ...markLines.map((line) => ({
      line,
      content: <Marks marks={marks.filter((mark) => mark.line === line)} />,
    })),
  ];
  return (
    <ul class="places code" aria-label="On the ground">
      {[...entries.slice(0, MOST_LISTED).entries()].map(([place, { line, content }]) => (
        <li key={place}>
          <button
            type="button"
            title="Show or hide this line's places on the ground"
            aria-pressed={!ground.hiddenLines.value.includes(line)}
            onMouseDown={keepFocusAway}
            onClick={() => ground.toggleLine(line)}
          >
            <small>line {line}</small> {content}
          </button>
        </li>
      ))}
      {entries.length > MOST_LISTED && <li class="aside">and {entries.length - MOST_LISTED} more</li>}
    </ul>
  );
}

function Choice({ choice }: { choice: PlaceChoice }): JSX.Element {
  const { text, candidates, prefers_lowest: prefersLowest } = choice;
  const chosen = candidates.find((candidate) => candidate.is_chosen);
  const ruledOut = candidates.filter(({ score }) => score === null).length;
  return (
    <>
      {text}
      <span class="candidates">
        {[...candidates.entries()].map(([place, candidate]) => (
          <Swatch key={place} candidate={candidate} />
        ))}
      </span>
      <span class="aside">
        {chosen
          ? `${inWords(chosen.at)} is ${prefersLowest ? "lowest" : "highest"}, with ${inFigures(chosen.score)}`
          : "none is chosen"}
        {ruledOut > 0 && `; ${ruledOut} of ${candidates.length} ruled out`}
      </span>
    </>
  );
}

function Swatch({
  candidate: { at, score, merit, is_chosen: isChosen },
}: {
  candidate: Candidate;
}): JSX.Element {
  return (
    <i
      class={`${merit === null ? "ruled-out" : ""} ${isChosen ? "chosen" : ""}`}
      style={{ background: merit === null ? "" : colourOfMerit(merit).getStyle() }}
      title={`${inWords(at)}: ${score === null ? "ruled out" : inFigures(score)}`}
    />
  );
}

function Marks({ marks }: { marks: Mark[] }): JSX.Element {
  const [first] = marks;
  return (
    <>
      <i class="pin" /> {[...new Set(marks.map(({ label }) => label))].join(", ")}{" "}
      <var>{first && marks.length === 1 ? inWords(first.at) : `${marks.length} places`}</var>
    </>
  );
}

function inWords([x, y]: [number, number]): string {
  return `(${x.toFixed(1)}, ${y.toFixed(1)})`;
}
