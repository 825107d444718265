import type { GameCard } from "../generated/workshop";
import { bees } from "./bees";
import { ctf } from "./ctf";
import type { GamePage } from "./game";
import { professor } from "./professor";
import { sceneGamePage } from "./scene";

const OWN_LOOKS = new Map([
  ["ctf", ctf],
  ["bees", bees],
  ["professor", professor],
]);

/** A game is drawn from its scenes, unless it has a look of its own here. */
export function pageOf(card: GameCard): GamePage {
  const ownLook = card.has_own_look ? OWN_LOOKS.get(card.defaults.game) : undefined;
  return ownLook ?? sceneGamePage(card);
}
