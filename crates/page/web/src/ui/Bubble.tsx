import type { ComponentChildren, JSX } from "preact";

interface Props {
  /** From 0 to 1 each way. The whole bubble is on the screen at either end. */
  onScreen: [number, number];
  kind: "question";
  children: ComponentChildren;
}

/** A speech bubble that gets in the way. */
export function Bubble({ onScreen: [x, y], kind, children }: Props): JSX.Element {
  const place = { left: `${4 + x * 92}%`, top: `${11 + y * 75}%`, translate: `${-x * 100}% ${-y * 100}%` };
  return (
    <p class={`bubble ${kind}`} style={place} dir="auto">
      {children}
    </p>
  );
}
