import { signal } from "@preact/signals";
import type { CtfEvent, FighterView, Team } from "../../generated/ctf";
import type { IconName } from "../../ui/Icon";
import { TEAM_NAMES } from "./teams";

const FEED_LINES = 5;

export interface FeedLine {
  id: number;
  tick: number;
  team: Team;
  icon: IconName;
  text: string;
}

export function fighterName(fighter: FighterView | undefined): string {
  return fighter ? `${TEAM_NAMES[fighter.team]} ${fighter.number}` : "";
}

/** The latest events of a match, in words. */
export class EventFeed {
  readonly lines = signal<FeedLine[]>([]);
  private count = 0;

  add(event: CtfEvent & { tick: number }, fighters: FighterView[]): void {
    const line = inWords(event, fighters);
    if (!line) return;
    this.count += 1;
    const newest = { ...line, id: this.count, tick: event.tick };
    this.lines.value = [newest, ...this.lines.value].slice(0, FEED_LINES);
  }

  jump(): void {
    this.lines.value = [];
  }
}

function inWords(event: CtfEvent, fighters: FighterView[]): Omit<FeedLine, "id" | "tick"> | undefined {
  const fighter = fighters[event.agent ?? -1];
  const name = fighterName(fighter);
  if (event.kind === "flag_returned") {
    const text = fighter ? `${name} saved the flag` : `The ${event.flag} flag went home`;
    return { team: event.flag, icon: "home", text };
  }
  if (!fighter) return undefined;
  const { team } = fighter;
  switch (event.kind) {
    case "scored":
      return { team, icon: "star", text: `${name} scored!` };
    case "flag_taken":
      return { team, icon: "flag", text: `${name} took the ${event.flag} flag` };
    case "flag_dropped":
      return { team, icon: "drop", text: `${name} dropped the flag` };
    case "leader_changed":
      return { team, icon: "crown", text: `${name} is team leader` };
    case "died": {
      const victor = fighters[event.by ?? -1];
      return {
        team: victor?.team ?? team,
        icon: "sword",
        text: victor ? `${fighterName(victor)} beat ${name}` : `${name} fell`,
      };
    }
    default:
      return undefined;
  }
}
