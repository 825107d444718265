import type { CtfScenery } from "../../generated/ctf";
import { CLICK } from "../../input/touch";
import type { GamePage } from "../game";
import { BUTTONS } from "./buttons";
import { CtfPage } from "./page";
import "./ctf.css";
import "./league/league.css";

export const ctf: GamePage = {
  Art: () => (
    <svg viewBox="0 0 92 92" aria-hidden="true">
      <path d="M0 0h92v92H0z" fill="#a9d8f5" />
      <path d="M0 62q24-14 46-4t46-6v40H0z" fill="#8cc462" />
      <path d="M56 80L30 16M36 80l26-64" stroke="#7a5636" stroke-width="4" stroke-linecap="round" />
      <path d="M31 18L7 27l12 6-4 13 24-9z" fill="#ee4b42" />
      <path d="M61 18l24 9-12 6 4 13-24-9z" fill="#3d86f5" />
    </svg>
  ),
  buttons: BUTTONS,
  featured: { preset: "league", label: "The league: a flag heist" },
  hint: `${CLICK} a fighter to see what it sees, or to play it yourself.`,
  legend: "The word above each fighter is the state that its brain is in, or what its tree is doing.",
  open: (scenery, context) => new CtfPage(scenery as CtfScenery, context),
};
