import { Vector3 } from "three";
import type { Terrain } from "../generated/sim";
import { middleOf } from "../stage/doors";

/** More labels than this would hide the level. */
export const MOST_LEVEL_LABELS = 24;
const DOOR_LABEL_HEIGHT = 3.2;
const COST_LABEL_OFFSET = 2.8;

export interface LevelLabel {
  /** Its position among all the labels of its level. */
  index: number;
  place: Vector3;
  text: string;
}

/** The name of each door and the cost of each link. The terrain is at the scale of the stage. */
export function levelLabels({ doors = [], links = [] }: Terrain): LevelLabel[] {
  const ofDoors = doors.map((door) => {
    const [x, z] = middleOf(door);
    const text = `${door.is_open ? "open" : "shut"}: ${door.name}`;
    return { place: new Vector3(x, DOOR_LABEL_HEIGHT, z), text };
  });
  // A cost goes in front of the link's start, since the middle of a link is often over a door.
  const ofLinks = links.map(({ from: [x, z], cost }) => {
    return { place: new Vector3(x, 0, z + COST_LABEL_OFFSET), text: `cost ${Number(cost.toFixed(2))}` };
  });
  return [...ofDoors, ...ofLinks].map((label, index) => ({ ...label, index }));
}

/** As many labels as can be shown, from those nearest to a place. */
export function nearestLabels(labels: LevelLabel[], centre: Vector3): LevelLabel[] {
  const away = (label: LevelLabel): number => label.place.distanceToSquared(centre);
  return labels.toSorted((one, other) => away(one) - away(other)).slice(0, MOST_LEVEL_LABELS);
}
