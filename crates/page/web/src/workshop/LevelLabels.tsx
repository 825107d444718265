import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Vector3 } from "three";
import type { Session } from "../session/session";
import { measure } from "../stage/shapes";
import { Anchored } from "../ui/Anchored";
import { levelLabels, MOST_LEVEL_LABELS, nearestLabels } from "./level-labels";

/** The names of the doors and the costs of the links. Of many, it shows those around the watched agent. */
export function LevelLabels({ session }: { session: Session }): JSX.Element | null {
  const page = session.playback.match.value?.page;
  const terrain = page?.terrain;
  let labels = useMemo(() => (terrain ? levelLabels(terrain) : []), [terrain]);
  if (!page || labels.length === 0) return null;
  if (labels.length > MOST_LEVEL_LABELS) {
    const watched = session.playback.frame.value?.watched?.agent ?? -1;
    const { x, z } = measure(page.bounds);
    labels = nearestLabels(labels, page.heads[watched] ?? new Vector3(x, 0, z));
  }
  return (
    <div class="world-tags level-labels" aria-hidden="true">
      {labels.map(({ index, place, text }) => (
        <Anchored key={index} anchors={session.stage.anchors} place={place} inCrowd="stay">
          <bdi class="ground-label level">{text}</bdi>
        </Anchored>
      ))}
    </div>
  );
}
