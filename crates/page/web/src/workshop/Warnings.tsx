import type { JSX } from "preact";
import type { MindCard } from "../generated/workshop";
import { keepFocusAway } from "../ui/Button";
import type { Version, Workshop } from "./workshop";

interface Warning {
  side: number;
  /** The lowest is shown. */
  rank: number;
  message: string;
  version: Version;
  line?: number;
}

/** Says that a brain in this match has a mistake, is not the one in its file, or has findings, and leads to it. */
export function Warnings({ workshop }: { workshop: Workshop }): JSX.Element | null {
  const isEditing = workshop.isOpen.value && workshop.tab.value === "Edit";
  const warnings = workshop.minds.value.flatMap((mind, side) => warningAbout(mind, side) ?? []);
  const notInEditor = warnings.filter(({ side }) => !isEditing || side !== workshop.side.value);
  const [warning] = notInEditor.toSorted((one, other) => one.rank - other.rank);
  if (!warning) return null;
  const show = (): void => {
    workshop.show(true);
    workshop.edit(warning.side, warning.version, warning.line);
  };
  return (
    <button type="button" class="warnings panel" onMouseDown={keepFocusAway} onClick={show}>
      {warning.message}
    </button>
  );
}

function warningAbout({ name, brain, is_file: isFile }: MindCard, side: number): Warning | undefined {
  if (!brain) return undefined;
  const [error] = brain.errors;
  if (error) {
    const message = `${name} has a mistake. The last good brain is playing.`;
    return { side, rank: 0, message, version: "saved", line: error.line };
  }
  if (isFile && brain.running !== brain.saved) {
    return { side, rank: 1, message: `The brain that plays is not the one in ${name}.`, version: "running" };
  }
  const [finding] = brain.findings;
  if (!finding) return undefined;
  const count = brain.findings.length;
  const message = `${name} has ${count} warning${count > 1 ? "s" : ""}`;
  return { side, rank: 2, message, version: "running", line: finding.line };
}
