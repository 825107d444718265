import type { Choices, GameCard, Offer } from "../generated/workshop";
import { recallJson, remember } from "../storage";
import type { OpenMatch } from "./playback";

interface Remembered {
  choices: Choices;
  /** What the command line had chosen at the time. If that has changed since, it wins. */
  defaults: Choices;
}

/** The match that this tab had on show, to go back to after a reload. */
export interface ShownMatch {
  game: string;
  wantsSeat: boolean;
  /** A scenario is not remembered as its game's last match, so its choices are here. */
  scenario?: Choices;
}

export function rememberChoices(card: GameCard, choices: Choices): void {
  const remembered: Remembered = { choices, defaults: card.defaults };
  remember(`choices.${choices.game}`, JSON.stringify(remembered), "tab");
}

/** The last match of this game that the tab played. */
export function recallChoices(card: GameCard): Choices | undefined {
  const remembered = recallJson<Remembered>(`choices.${card.defaults.game}`, "tab");
  const stillHolds = JSON.stringify(remembered?.defaults) === JSON.stringify(card.defaults);
  return stillHolds ? remembered?.choices : undefined;
}

export function rememberShownMatch(shown: ShownMatch | null): void {
  remember("on-show", shown && JSON.stringify(shown), "tab");
}

export function recallShownMatch(): ShownMatch | undefined {
  return recallJson<ShownMatch>("on-show", "tab");
}

/** The same choices, with the game's default for each file that is no longer on offer, and the names of those. */
export function withinOffers(
  wanted: Choices,
  card: GameCard,
  isOfThePage: (name: string) => boolean,
): { choices: Choices; gone: string[] } {
  const gone: string[] = [];
  const isOffered = (name: string, offers: Offer[]): boolean => offers.some((offer) => offer.name === name);
  const minds = [...wanted.minds];
  for (const [side, mind] of wanted.minds.entries()) {
    const [, offers = []] = card.sides[side] ?? [];
    if (mind === card.defaults.minds[side] || isOffered(mind, offers) || isOfThePage(mind)) continue;
    gone.push(mind);
    minds[side] = card.defaults.minds[side] ?? mind;
  }
  let { level } = wanted;
  if (level !== null && !isOffered(level, card.levels) && !isOfThePage(level)) {
    gone.push(level);
    level = card.defaults.level;
  }
  return { choices: { ...wanted, minds, level }, gone };
}

/** The choices of an ordinary match that is like this one. A scenario's level and opponents are its own. */
export function freeChoices({ startable, card }: OpenMatch): Choices {
  if (!startable.scenario) return startable;
  const usual = withPreset(card.defaults, startable.preset, card);
  return { ...usual, minds: usual.minds.map((mind, side) => startable.minds[side] || mind) };
}

/** The same choices under another preset. A level or a mind that only came with the old preset makes way for the new one's. */
export function withPreset(choices: Choices, preset: string | null, card: GameCard): Choices {
  const old = card.usual.find((usual) => usual.preset === choices.preset);
  const next = card.usual.find((usual) => usual.preset === preset);
  if (!old || !next) return { ...choices, preset };
  const level = choices.level === old.level ? next.level : choices.level;
  const minds = choices.minds.map((mind, side) =>
    mind === old.minds[side] ? (next.minds[side] ?? mind) : mind,
  );
  return { ...choices, preset, level, minds };
}
