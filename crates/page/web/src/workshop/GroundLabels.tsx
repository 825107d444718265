import type { JSX } from "preact";
import type { Session } from "../session/session";
import { Anchored } from "../ui/Anchored";

/** The scores of the candidates on the ground, and the names of the marks. The Why tab has the same in words. */
export function GroundLabels({ session }: { session: Session }): JSX.Element {
  const labels = session.workshop.ground.labels.value;
  // Each kind has a layer, so that no other label covers that of the chosen place.
  return (
    <>
      {["score", "mark", "chosen"].map((kind) => (
        <div key={kind} class="world-tags ground-labels" aria-hidden="true">
          {[...labels.filter((label) => label.kind === kind).entries()].map(([index, { place, text }]) => (
            <Anchored key={index} anchors={session.stage.anchors} place={place} inCrowd="stay">
              <span class={`ground-label ${kind}`}>{text}</span>
            </Anchored>
          ))}
        </div>
      ))}
    </>
  );
}
