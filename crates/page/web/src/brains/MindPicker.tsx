import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Offer } from "../generated/workshop";
import { Button } from "../ui/Button";

export interface LabelledMind {
  /** What the workshop is to be told. */
  name: string;
  label: string;
}

export function labelled(builtIn: Offer[], own: LabelledMind[]): LabelledMind[] {
  return [
    ...builtIn.map(({ name }) => ({ name, label: name })),
    ...own.map(({ name, label }) => ({ name, label: `${label} (yours)` })),
  ];
}

interface Props {
  action: string;
  label: string;
  minds: LabelledMind[];
  onGo(mind: string): void;
}

/** A button, and the list of the minds that it can be pressed for. */
export function MindPicker({ action, label, minds, onGo }: Props): JSX.Element {
  const [picked, setPicked] = useState<string>();
  const mind = minds.find(({ name }) => name === picked) ?? minds[0];
  return (
    <div class="rival">
      <Button kind="plain" isDisabled={!mind} onClick={() => mind && onGo(mind.name)}>
        {action}
      </Button>
      <select
        aria-label={label}
        value={mind?.name}
        onChange={({ currentTarget }) => setPicked(currentTarget.value)}
      >
        {minds.map((offered) => (
          <option key={offered.name} value={offered.name}>
            {offered.label}
          </option>
        ))}
      </select>
    </div>
  );
}
