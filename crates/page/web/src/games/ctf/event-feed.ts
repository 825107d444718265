import { signal } from "@preact/signals";
import type { CtfScenery, FighterView, Team } from "../../generated/ctf";
import type { IconName } from "../../ui/Icon";
import type { News } from "./news";
import { enemyOf, TEAM_NAMES } from "./teams";

const FEED_LINES = 5;

export interface FeedLine {
  id: number;
  tick: number;
  team: Team;
  icon: IconName;
  text: string;
}

type Wording = Pick<FeedLine, "team" | "icon" | "text">;

export function fighterName(fighter: FighterView | undefined): string {
  return fighter ? `${TEAM_NAMES[fighter.team]} ${fighter.number}` : "";
}

/** The latest events of a match, in words, as one viewer learns of them. */
export class EventFeed {
  readonly lines = signal<FeedLine[]>([]);
  private count = 0;

  constructor(private readonly scenery: CtfScenery) {}

  add(news: News, fighters: FighterView[]): void {
    const wording = inWords(news, fighters, this.scenery);
    if (wording) this.addLine(wording, news.event.tick);
  }

  /** A line that comes again, as a second blow from behind does, takes the place of the first. */
  addLine(wording: Wording, tick: number): void {
    const [newest, ...older] = this.lines.value;
    const isRepeat = wording.icon === "backstab" && newest?.text === wording.text;
    this.count += 1;
    const line = { ...wording, id: this.count, tick };
    this.lines.value = [line, ...(isRepeat ? older : this.lines.value)].slice(0, FEED_LINES);
  }

  jump(): void {
    this.lines.value = [];
  }
}

function inWords({ event, agent }: News, fighters: FighterView[], scenery: CtfScenery): Wording | undefined {
  const fighter = fighters[agent ?? -1];
  /** Of an unseen fighter, only the team is known. */
  const nameOr = (team: Team): string => fighterName(fighter) || TEAM_NAMES[team];
  switch (event.kind) {
    case "flag_returned": {
      const text = fighter ? `${fighterName(fighter)} saved the flag` : `The ${event.flag} flag went home`;
      return { team: event.flag, icon: "home", text };
    }
    case "scored":
      if (event.agent === undefined) return undefined;
      return { team: event.team, icon: "star", text: `${nameOr(event.team)} scored!` };
    case "flag_taken": {
      const team = fighter?.team ?? enemyOf(event.flag);
      return { team, icon: "flag", text: `${nameOr(team)} took the ${event.flag} flag` };
    }
    case "cage_opened": {
      const team = enemyOf(event.flag);
      return { team, icon: "unlocked", text: `${nameOr(team)} opened the ${event.flag} cage` };
    }
    case "alarm": {
      const team = enemyOf(event.flag);
      return { team, icon: "alarm", text: `${nameOr(team)} set off the alarm` };
    }
  }
  if (!fighter) return undefined;
  const name = fighterName(fighter);
  const { team } = fighter;
  switch (event.kind) {
    case "flag_dropped":
      return { team, icon: "drop", text: `${name} dropped the flag` };
    case "leader_changed":
      // The league has more to tell, and its leaders have no part in that.
      return scenery.league ? undefined : { team, icon: "crown", text: `${name} is team leader` };
    case "hit": {
      if (!event.from_behind) return undefined;
      const victim = fighterName(fighters[event.target]);
      const text = `${name} hit ${victim} from behind ×${scenery.league?.backstab_factor}`;
      return { team, icon: "backstab", text };
    }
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
