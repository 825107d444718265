import type { BeesScenery } from "../../generated/bees";
import { CLICK } from "../../input/touch";
import type { GamePage } from "../game";
import { BeesPage } from "./page";
import "./bees.css";

export const bees: GamePage = {
  Art: () => (
    <svg viewBox="0 0 92 92" aria-hidden="true">
      <path d="M0 0h92v92H0z" fill="#a9d8f5" />
      <path d="M0 66q30-10 50-3t42-4v33H0z" fill="#8cc462" />
      <path d="M6 80q-2-36 20-36t20 36z" fill="#9458d6" />
      <path d="M9 58h34M6 69h40" stroke="#7440b3" stroke-width="2.5" />
      <circle cx="26" cy="75" r="5" fill="#2b1745" />
      <path d="M72 86V68" stroke="#3f8f43" stroke-width="3" />
      <path
        d="M72 56v16M64 64h16M66.5 58.5l11 11m0-11l-11 11"
        stroke="#ffd93b"
        stroke-width="7"
        stroke-linecap="round"
      />
      <circle cx="72" cy="64" r="4.5" fill="#f08c1a" />
      <path d="M56 24q-10-20 2-17t2 17q14-16 15-5t-15 5" fill="#fff" />
      <ellipse cx="59" cy="30" rx="15" ry="10" fill="#3d86f5" />
      <path d="M52 21.5v17M60 20v20" stroke="#1d2333" stroke-width="4" />
      <circle cx="68" cy="28" r="2" fill="#fff" />
    </svg>
  ),

  hint: `${CLICK} the meadow to plant a flower, or a bee to see what it sees.`,
  legend: `${CLICK} the meadow to plant a flower. The word above each bee is the state that its brain is in, or what its tree is doing.`,
  open: (scenery, context) => new BeesPage(scenery as BeesScenery, context),
};
