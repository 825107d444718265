import type { JSX } from "preact";
import { keepFocusAway } from "../ui/Button";
import type { Workshop } from "./workshop";

/** Says that a brain in this match has a mistake or findings, and leads to it. */
export function Warnings({ workshop }: { workshop: Workshop }): JSX.Element | null {
  const side = workshop.minds.value.findIndex(({ brain }) => brain?.trouble || brain?.findings.length);
  const { name, brain } = workshop.minds.value[side] ?? {};
  if (!brain || (workshop.isOpen.value && workshop.tab.value === "Edit")) return null;
  const { length } = brain.findings;
  const show = (): void => {
    workshop.side.value = side;
    workshop.show(true);
    workshop.edit(brain.findings[0]?.line ?? 1);
  };
  return (
    <button type="button" class="warnings panel" onMouseDown={keepFocusAway} onClick={show}>
      {brain.trouble
        ? `${name} has a mistake. The last good brain is playing.`
        : `${name} has ${length} warning${length > 1 ? "s" : ""}`}
    </button>
  );
}
