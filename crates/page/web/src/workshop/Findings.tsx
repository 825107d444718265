import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fits } from "../brains/lending";
import type { Mark } from "../generated/workshop";
import { keepFocusAway } from "../ui/Button";
import type { EditorHooks } from "./code-editor";
import type { Workshop } from "./workshop";

const TOO_LARGE: Mark = {
  from: 0,
  to: 0,
  line: 1,
  is_error: true,
  message: "a brain may have at most 1 MiB",
};

/** An editor's way to have its text checked, and the list of what was last found. */
export function useFindings(
  workshop: Workshop,
  game: string,
): { check: EditorHooks["check"]; list: JSX.Element } {
  const [findings, setFindings] = useState<Mark[]>([]);
  const check: EditorHooks["check"] = async (text) => {
    const checked = fits(text) ? await workshop.check(game, text) : { findings: [TOO_LARGE], words: [] };
    setFindings(checked.findings);
    return checked;
  };
  const list = (
    <ul aria-label="Findings">
      {findings.map((mark) => (
        <Finding
          key={`${mark.from}${mark.message}`}
          mark={mark}
          place="Line"
          onClick={() => workshop.edit(workshop.side.value, "draft", mark.line)}
        />
      ))}
    </ul>
  );
  return { check, list };
}

export function Finding({
  mark,
  place,
  onClick,
}: {
  mark: Mark;
  place: string;
  onClick(): void;
}): JSX.Element {
  return (
    <li class={mark.is_error ? "error" : "warning"}>
      <button type="button" onMouseDown={keepFocusAway} onClick={onClick}>
        {place} {mark.line}: {mark.message}
      </button>
    </li>
  );
}
