import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Point } from "../stage/shapes";

/** How far the knob travels, in pixels. */
const THROW = 36;

/** A joystick for touch screens. */
export function Stick({ onTilt }: { onTilt(direction: Point): void }): JSX.Element {
  const pad = useRef<HTMLDivElement>(null);
  const [[x, y], setTilt] = useState<Point>([0, 0]);
  const tilt = (direction: Point): void => {
    setTilt(direction);
    onTilt(direction);
  };
  const track = (event: PointerEvent): void => {
    if (event.type === "pointerdown") pad.current?.setPointerCapture(event.pointerId);
    if (!pad.current?.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = pad.current.getBoundingClientRect();
    const right = event.clientX - left - width / 2;
    const down = event.clientY - top - height / 2;
    const reach = Math.max(THROW, Math.hypot(right, down));
    tilt([right / reach, down / reach]);
  };
  // If it goes while a finger is on it, it must not stay tilted.
  useEffect(() => () => onTilt([0, 0]), []);
  return (
    <div
      ref={pad}
      class="stick"
      onPointerDown={track}
      onPointerMove={track}
      onLostPointerCapture={() => tilt([0, 0])}
    >
      <div style={{ translate: `${x * THROW}px ${y * THROW}px` }} />
    </div>
  );
}
