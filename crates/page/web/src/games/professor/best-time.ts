import type { Choices, Easing } from "../../generated/workshop";
import { recall, remember } from "../../storage";
import { clock } from "../../ui/clock";

const EASINGS: Record<Easing, string> = {
  slowed: "it was slowed down",
  stepped: "it was stepped through",
  rewound: "it was rewound",
  edited_brain: "the students' brain was edited",
  settings_file: "its settings came from a file",
  absent: "you did not play all of it",
};

/** A player's best time, which the browser keeps for each level, mind and settings. */
export class BestTime {
  /** The best time before this game. */
  private earlier: number | undefined;

  /** Keeps a time that counts, and says how it compares. It may be asked again and again. */
  judge({ level, minds, settings }: Choices, survived: number, easing: Easing | null): string {
    if (easing) return `That sets no best time, since ${EASINGS[easing]}.`;
    const key = `best.${level}.${minds[0]}.${settings}`;
    if (this.earlier === undefined) {
      this.earlier = Number(recall(key)) || 0;
      remember(key, String(Math.max(this.earlier, survived)));
    }
    if (survived > this.earlier) return "That is your best time!";
    return `Your best time is ${clock(Math.floor(this.earlier))}.`;
  }
}
