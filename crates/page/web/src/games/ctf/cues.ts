import type { Vector3 } from "three";
import type { CtfEvent } from "../../generated/ctf";
import { melody, type Note } from "../../sound";
import type { MatchContext } from "../game";
import type { FieldObjects } from "./field-objects";
import type { Fighters } from "./fighters";
import { KIT_COLOUR, POWER_COLOUR, TEAM_COLOURS } from "./teams";

const SPARKS = { count: 5, speed: 7, size: 0.14, life: 0.3, gravity: 14 };
const PUFF = { count: 12, speed: 3, size: 0.45, life: 0.6 };
const GLITTER = { count: 14, speed: 4, size: 0.18, life: 0.7 };
const CONFETTI = { count: 45, speed: 15, size: 0.26, life: 1.5, gravity: 14 };

const SOUNDS: Partial<Record<CtfEvent["kind"], Note[]>> = {
  hit: [{ hertz: 900, slideTo: 260, length: 0.07, wave: "square", volume: 0.25 }],
  died: [{ hertz: 300, slideTo: 70, length: 0.4, wave: "sawtooth", volume: 0.45 }],
  flag_taken: melody([440, 587], 0.09),
  flag_dropped: melody([440, 330], 0.09),
  flag_returned: melody([392, 494, 392], 0.07),
  scored: melody([523, 659, 784, 1047], 0.11),
  item_taken: [{ hertz: 700, slideTo: 1100, length: 0.08, wave: "sine", volume: 0.6 }],
  item_used: [{ hertz: 350, slideTo: 900, length: 0.25, wave: "sine", volume: 0.6 }],
};

/** Gives an event its flash, puff, rising number and sound. */
export function cue(
  event: CtfEvent,
  { particles, anchors, sound }: MatchContext,
  fighters: Fighters,
  objects: FieldObjects,
): void {
  const chest = (agent: number | undefined): Vector3 | undefined =>
    fighters.heads[agent ?? -1]?.clone().setY(fighters.size);
  const place = chest(event.kind === "hit" ? event.target : event.agent);
  const notes = SOUNDS[event.kind];
  if (event.kind === "scored" && !place) {
    anchors.floatText("+1", objects.flagPlace(event.team === "red" ? "blue" : "red"), "strong");
    return;
  }
  if (notes) sound.play(notes);
  if (event.kind === "flag_returned")
    particles.burst(objects.flagPlace(event.flag), TEAM_COLOURS[event.flag], PUFF);
  if (!place) return;
  switch (event.kind) {
    case "hit":
      fighters.flash(event.target);
      particles.burst(place, "#fff3b0", SPARKS);
      anchors.floatText(`−${Math.round(event.damage)}`, place, "");
      break;
    case "died":
    case "respawned":
      particles.burst(place, event.kind === "died" ? "#8b8f99" : "#ffffff", PUFF);
      break;
    case "flag_taken":
    case "flag_dropped":
    case "flag_returned":
      particles.burst(place, TEAM_COLOURS[event.flag], GLITTER);
      break;
    case "scored":
      for (const colour of [TEAM_COLOURS[event.team], POWER_COLOUR]) particles.burst(place, colour, CONFETTI);
      anchors.floatText("+1", place, "strong");
      break;
    case "item_taken":
    case "item_used":
      particles.burst(place, event.item === "kit" ? KIT_COLOUR : POWER_COLOUR, GLITTER);
      if (event.kind === "item_used")
        anchors.floatText(event.item === "kit" ? "healed" : "powered", place, "good");
      break;
  }
}
