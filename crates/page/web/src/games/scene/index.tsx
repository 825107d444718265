import type { JSX } from "preact";
import type { Backdrop } from "../../generated/sim";
import type { GameCard } from "../../generated/workshop";
import { CLICK } from "../../input/touch";
import type { GamePage, PilotButton } from "../game";
import { openTerrain } from "./field";
import { ScenePage } from "./page";
import "./scene.css";

const BUTTON_KEYS = ["Space", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7"];

/** For a game that claims a look of its own which the page does not have. Its scenery means nothing here. */
const NO_BACKDROP: Backdrop = {
  terrain: openTerrain([
    [0, 0],
    [40, 24],
  ]),
  is_open_ended: false,
  sides: [],
};

/** The page of a game that has no look of its own. */
export function sceneGamePage(card: GameCard): GamePage {
  const takeOver = card.pilot_buttons && card.seats === 0 ? ", or to play it yourself" : "";
  const clickGround = card.takes_clicks ? ` ${CLICK} the ground, and see what happens.` : "";
  return {
    Art,
    buttons: card.pilot_buttons ? pilotButtons(card.pilot_buttons) : undefined,

    hint: `${CLICK} an agent to see it think${takeOver}.${clickGround}`,
    legend:
      "The word above each agent is the state that its mind is in, or what its tree is doing. In a crowd, only the watched agent has one.",
    isView: (view) => hasField(view, "entities"),
    open: (scenery, context) => {
      const backdrop = hasField(scenery, "is_open_ended") ? (scenery as Backdrop) : NO_BACKDROP;
      return new ScenePage(backdrop, card, context);
    },
  };
}

function pilotButtons(labels: string[]): PilotButton[] {
  const codes = BUTTON_KEYS.slice(0, labels.length);
  return codes.map((code, index) => ({ code, label: labels[index] ?? "", icon: "star" }));
}

function hasField(value: unknown, field: string): boolean {
  return typeof value === "object" && value !== null && field in value;
}

function Art(): JSX.Element {
  return (
    <svg viewBox="0 0 92 92" aria-hidden="true">
      <path d="M0 0h92v92H0z" fill="#a9d8f5" />
      <path d="M0 58q24-12 46-4t46-6v44H0z" fill="#8cc462" />
      <path d="M14 80l6-28h16l6 28z" fill="#ee4b42" />
      <circle cx="28" cy="42" r="12" fill="#ffd2a6" />
      <path d="M16 39a12 12 0 0 1 24-3h7v3z" fill="#ee4b42" />
      <path d="M52 74l5-25h14l5 25z" fill="#3d86f5" />
      <circle cx="64" cy="40" r="11" fill="#ffd2a6" />
      <path d="M50 35l5-3 9-20 9 20 5 3z" fill="#3d86f5" />
      <path d="M28 44v2M35 44v2M58 40v2M65 40v2" stroke="#1d2333" stroke-width="3" stroke-linecap="round" />
    </svg>
  );
}
