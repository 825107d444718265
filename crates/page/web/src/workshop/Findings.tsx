import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { fits } from "../brains/lending";
import type { Change, Mark } from "../generated/workshop";
import { keepFocusAway } from "../ui/Button";
import { WithCode } from "../ui/Prose";
import type { EditorHooks } from "./code-editor";
import type { Workshop } from "./workshop";

const TOO_LARGE: Mark = {
  from: 0,
  to: 0,
  line: 1,
  is_error: true,
  message: "a brain may have at most 1 MiB",
  fixes: [],
};

/** An editor's way to have its text checked, and the list of what was last found, with its fixes. */
export function useFindings(
  workshop: Workshop,
  game: string,
  text: string,
  onChange: EditorHooks["onChange"],
): { check: EditorHooks["check"]; list: JSX.Element } {
  const [checked, setChecked] = useState({ text: "", findings: [] as Mark[] });
  const check: EditorHooks["check"] = async (text) => {
    const findings = fits(text) ? await workshop.questions.check(game, text) : [TOO_LARGE];
    setChecked({ text, findings });
    return findings;
  };
  const list = (
    <ul aria-label="Findings">
      {checked.findings.map((mark) => (
        <Finding
          key={`${mark.from}${mark.message}`}
          mark={mark}
          place="Line"
          onClick={() => workshop.edit(workshop.side.value, "draft", mark.line)}
        >
          {mark.fixes.map(({ title, changes }) => (
            <button
              key={title}
              type="button"
              class="fix"
              // A fix fits only the text that was checked.
              disabled={checked.text !== text}
              onMouseDown={keepFocusAway}
              onClick={() => onChange(withChanges(text, changes))}
            >
              <WithCode text={title} />
            </button>
          ))}
        </Finding>
      ))}
    </ul>
  );
  return { check, list };
}

function withChanges(text: string, changes: Change[]): string {
  let changed = "";
  let copied = 0;
  for (const { from, to, insert } of changes) {
    changed += text.slice(copied, from) + insert;
    copied = to;
  }
  return changed + text.slice(copied);
}

export function Finding({
  mark,
  place,
  onClick,
  children,
}: {
  mark: Mark;
  place: string;
  onClick(): void;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <li class={mark.is_error ? "error" : "warning"}>
      <button type="button" onMouseDown={keepFocusAway} onClick={onClick}>
        {place} {mark.line}: {mark.message}
      </button>
      {children}
    </li>
  );
}
