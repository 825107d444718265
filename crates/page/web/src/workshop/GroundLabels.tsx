import type { JSX } from "preact";
import type { Session } from "../session/session";
import { Anchored } from "../ui/Anchored";

/** The scores of the candidates on the ground, and the names of the marks. The Why tab has the same in words. */
export function GroundLabels({ session }: { session: Session }): JSX.Element {
  return (
    <div class="world-tags ground-labels" aria-hidden="true">
      {[...session.workshop.ground.labels.value.entries()].map(([index, { place, text, kind }]) => (
        <Anchored key={index} anchors={session.stage.anchors} place={place} inCrowd="stay">
          <span class={`ground-label ${kind}`}>{text}</span>
        </Anchored>
      ))}
    </div>
  );
}
