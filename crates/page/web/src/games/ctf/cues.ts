import type { Vector3 } from "three";
import type { CtfEvent, Team } from "../../generated/ctf";
import { melody, type Note } from "../../sound";
import type { MatchContext } from "../game";
import type { FieldObjects } from "./field-objects";
import type { Fighters } from "./fighters";
import { enemyOf, KIT_COLOUR, POWER_COLOUR, TEAM_COLOURS } from "./teams";

const SPARKS = { count: 5, speed: 7, size: 0.14, life: 0.3, gravity: 14 };
const BACKSTAB_SPARKS = { count: 16, speed: 11, size: 0.22, life: 0.45, gravity: 14 };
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
  cage_opened: [
    { hertz: 90, slideTo: 240, length: 0.4, wave: "sawtooth", volume: 0.35 },
    { hertz: 1175, length: 0.5, delay: 0.35, wave: "sine" },
  ],
  alarm: [880, 660, 880, 660, 880, 660].map((hertz, beat) => ({
    hertz,
    length: 0.22,
    delay: beat * 0.17,
    wave: "square",
    volume: 0.35,
  })),
};
const BACKSTAB_SOUND: Note[] = [
  { hertz: 1500, slideTo: 200, length: 0.12, wave: "sawtooth", volume: 0.5 },
  { hertz: 140, slideTo: 50, length: 0.25 },
];
const DISCOVERY_SOUND = melody([659, 988], 0.08);

/** Marks the moment at which a flag is found. */
export function cueDiscovery(
  owner: Team,
  { particles, anchors, sound }: MatchContext,
  objects: FieldObjects,
): void {
  const place = objects.flagPlace(owner);
  if (!place) return;
  sound.play(DISCOVERY_SOUND);
  particles.burst(place, POWER_COLOUR, GLITTER);
  anchors.floatText("Found!", place, "strong");
}

/** Gives an event its flash, puff, rising number and sound. */
export function cue(
  event: CtfEvent,
  { particles, anchors, sound }: MatchContext,
  fighters: Fighters,
  objects: FieldObjects,
): void {
  if (event.kind === "tie_broken") return;
  const chest = (agent: number | undefined): Vector3 | undefined =>
    fighters.heads[agent ?? -1]?.clone().setY(fighters.size);
  const place = chest(event.kind === "hit" ? event.target : event.agent);
  const isBackstab = event.kind === "hit" && event.from_behind === true;
  const notes = isBackstab ? BACKSTAB_SOUND : SOUNDS[event.kind];
  if (event.kind === "scored" && event.agent === undefined) {
    const heldFlag = objects.flagPlace(enemyOf(event.team));
    if (heldFlag) anchors.floatText("+1", heldFlag, "strong");
    return;
  }
  if (notes) sound.play(notes);
  if (event.kind === "flag_returned" || event.kind === "cage_opened" || event.kind === "alarm") {
    const flag = objects.flagPlace(event.flag);
    if (flag) particles.burst(flag, TEAM_COLOURS[event.flag], PUFF);
  }
  if (!place) return;
  switch (event.kind) {
    case "hit":
      fighters.flash(event.target);
      particles.burst(place, "#fff3b0", SPARKS);
      if (isBackstab) particles.burst(place, "#ff7a1a", BACKSTAB_SPARKS);
      anchors.floatText(`−${Math.round(event.damage)}`, place, isBackstab ? "strong" : "");
      break;
    case "cage_opened":
    case "alarm":
      particles.burst(place, event.kind === "alarm" ? "#ff5a2a" : KIT_COLOUR, GLITTER);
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
