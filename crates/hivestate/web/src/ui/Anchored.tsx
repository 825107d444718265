import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Vector3 } from "three";
import type { Stage } from "../stage/stage";

interface Props {
  stage: Stage;
  /** Whoever owns this changes it in place. */
  place: Vector3;
  /** Whether it moves up to stay clear of others. */
  stacks?: boolean;
  children: ComponentChildren;
}

/** Content that floats over a place in the world. */
export function Anchored({ stage, place, stacks = true, children }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (element.current ? stage.anchors.pin(element.current, place, stacks) : undefined),
    [stage, place, stacks],
  );
  return (
    <div ref={element} class="anchored">
      {children}
    </div>
  );
}
