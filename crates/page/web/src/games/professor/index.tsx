import type { ChaseScenery } from "../../generated/professor";
import { CLICK } from "../../input/touch";
import type { GamePage } from "../game";
import { ChasePage } from "./page";
import "./professor.css";

export const professor: GamePage = {
  Art: () => (
    <svg viewBox="0 0 92 92" aria-hidden="true">
      <path d="M0 0h92v92H0z" fill="#a9d8f5" />
      <path d="M10 92q2-26 24-26t24 26z" fill="#9458d6" />
      <path d="M12 50a8 8 0 1 0 10-8h24a8 8 0 1 0 10 8z" fill="#fff" />
      <circle cx="34" cy="52" r="16" fill="#ffd2a6" />
      <path
        d="M23 52a4.5 4.5 0 1 0 0-.1M36 52a4.5 4.5 0 1 0 0-.1"
        fill="#fff"
        stroke="#1d2333"
        stroke-width="2"
      />
      <path d="M34 26l24 9-24 9-24-9z" fill="#1d2333" />
      <path d="M66 6h14a8 8 0 0 1 8 8v14a8 8 0 0 1-8 8H58V14a8 8 0 0 1 8-8z" fill="#fff" />
      <path
        d="M68 17a5 5 0 1 1 7 4.5q-2 1-2 3.5m0 5.5v.1"
        fill="none"
        stroke="#ee4b42"
        stroke-width="3.5"
        stroke-linecap="round"
      />
    </svg>
  ),
  buttons: [{ code: "Space", label: "Jump", icon: "jump" }],
  hint: `${CLICK} somebody to see what they see.`,
  goal: "The students are looking for you. Keep away!",
  legend: "One marked ! has seen a professor, and one marked ? is on the way to a sighting.",
  open: (scenery, context) => new ChasePage(scenery as ChaseScenery, context),
};
