import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Vector3 } from "three";
import type { Anchors } from "../stage/anchors";
import type { InCrowd } from "../stage/tags";

interface Props {
  anchors: Pick<Anchors, "pin">;
  /** Whoever owns this changes it in place. */
  place: Vector3;
  inCrowd: InCrowd;
  children: ComponentChildren;
}

/** Content that floats over a place in the world. */
export function Anchored({ anchors, place, inCrowd, children }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (element.current ? anchors.pin(element.current, place, inCrowd) : undefined),
    [anchors, place, inCrowd],
  );
  return (
    <div ref={element} class="anchored">
      {children}
    </div>
  );
}
