import { bees } from "./bees";
import { ctf } from "./ctf";
import type { GamePage } from "./game";
import { professor } from "./professor";

/** The page of each game, by the name that the server gives it. */
export const GAME_PAGES: Record<string, GamePage> = { ctf, bees, professor };
