import type { LeagueScenery } from "../../../generated/ctf";
import { CLICK } from "../../../input/touch";
import type { MatchWords } from "../../game";
import { BUTTONS, TURN_BUTTON } from "../buttons";

/** What the page says of a match under any of the league's rules. */
export function leagueWords({ stands, plates, field_of_view }: LeagueScenery): MatchWords {
  const hasStands = stands[0].length > 0;
  const hasPlates = plates[0].length > 0;
  const signs = [];
  if (hasStands) signs.push("A stand with a ? has not been checked.");
  if (hasPlates) signs.push("A string of beads shows who waits for whom.");
  signs.push("The eye button shows only what one team sees.");
  const hints = [];
  if (hasStands) hints.push("Each team hunts for the other's hidden flag.");
  if (hasPlates) hints.push("It takes two to open a cage: one beside it, and one on its plate.");
  return {
    buttons: field_of_view < 360 ? [...BUTTONS, TURN_BUTTON] : BUTTONS,
    hint: hints.join(" ") || `${CLICK} a fighter to see what it sees, or to play it yourself.`,
    legend: signs.join(" "),
  };
}
