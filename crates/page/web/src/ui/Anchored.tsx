import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Vector3 } from "three";
import type { Stage } from "../stage/stage";
import type { InCrowd } from "../stage/tags";

interface Props {
  stage: Stage;
  /** Whoever owns this changes it in place. */
  place: Vector3;
  inCrowd: InCrowd;
  children: ComponentChildren;
}

/** Content that floats over a place in the world. */
export function Anchored({ stage, place, inCrowd, children }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (element.current ? stage.anchors.pin(element.current, place, inCrowd) : undefined),
    [stage, place, inCrowd],
  );
  return (
    <div ref={element} class="anchored">
      {children}
    </div>
  );
}
