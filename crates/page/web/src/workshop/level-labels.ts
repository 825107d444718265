import { Vector3 } from "three";
import type { Terrain } from "../generated/sim";
import { middleOf } from "../stage/doors";
import { placeOnArc } from "../stage/links";

/** More labels than this would hide the level. */
export const MOST_LEVEL_LABELS = 24;
const DOOR_LABEL_HEIGHT = 3.2;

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
  const ofLinks = links.map((link) => ({
    place: placeOnArc(link, 0.5),
    text: `cost ${Number(link.cost.toFixed(2))}`,
  }));
  return [...ofDoors, ...ofLinks].map((label, index) => ({ ...label, index }));
}

/** As many labels as can be shown, from those nearest to a place. */
export function nearestLabels(labels: LevelLabel[], centre: Vector3): LevelLabel[] {
  const away = (label: LevelLabel): number => label.place.distanceToSquared(centre);
  return labels.toSorted((one, other) => away(one) - away(other)).slice(0, MOST_LEVEL_LABELS);
}
