import type { JSX } from "preact";
import type { Viewpoint } from "../session/viewpoint";
import { Button } from "./Button";

/** Everything, or one side's view. Where there is no room for a button each, one button goes round them. */
export function ViewSwitch({ viewpoint }: { viewpoint: Viewpoint }): JSX.Element | null {
  const names = viewpoint.sideNames;
  if (names.length === 0) return null;
  const shown = viewpoint.side.value;
  const labelOf = (side: number | null): string => (side === null ? "Everything" : `${names[side]}'s view`);
  const shownName = names[shown ?? -1] ?? "All";
  return (
    <section class={`view-switch panel ${shownName.toLowerCase()}`} aria-label="View">
      <div class="each">
        {[null, ...names.keys()].map((side) => (
          <Button
            key={side}
            icon={side === null ? "eye" : undefined}
            isOn={side === shown}
            isDisabled={!viewpoint.canChoose(side)}
            onClick={() => viewpoint.choose(side)}
          >
            {labelOf(side)}
          </Button>
        ))}
      </div>
      <div class="next">
        <Button
          icon="eye"
          label={`Switch view: now ${labelOf(shown)}`}
          onClick={() => viewpoint.chooseNext()}
        >
          {shownName}
        </Button>
      </div>
    </section>
  );
}
