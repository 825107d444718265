import type { CtfEvent } from "../../generated/ctf";
import type { Timed } from "../../net/timeline";
import type { Perspective } from "./perspective";
import { sideOf } from "./teams";

/** An event, as it reaches the viewer. */
export interface News {
  event: CtfEvent & Timed;
  /** Who did it, if the viewer saw them. */
  agent: number | undefined;
}

/** What the viewer learns of an event, if anything. It came between the frames of the two perspectives. */
export function newsOf(
  event: CtfEvent & Timed,
  earlier: Perspective,
  now: Perspective,
  areTheftsQuiet: boolean,
): News | undefined {
  if (event.kind === "tie_broken") return { event, agent: undefined };
  const { agent } = event;
  const isSeen = agent === undefined || earlier.seesFighter(agent) || now.seesFighter(agent);
  const news = { event, agent: isSeen ? agent : undefined };
  switch (event.kind) {
    case "leader_changed":
      return now.showsMindOf(event.team) ? news : undefined;
    case "respawned":
      return now.seesFighter(event.agent) ? news : undefined;
    case "item_taken":
    case "item_used":
    case "flag_dropped":
      return isSeen ? news : undefined;
    case "cage_opened": {
      const seemsShut = now.view.league?.hideouts[sideOf(event.flag)].is_caged;
      return areTheftsQuiet && event.flag === now.team && seemsShut ? undefined : news;
    }
    case "flag_taken": {
      if (areTheftsQuiet && event.flag === now.team && now.view.flags[sideOf(event.flag)].home)
        return undefined;
      // The scoreboard shows everybody when a flag leaves home.
      const flags = [...earlier.view.flags, ...now.view.flags];
      const wasHome = flags.some(({ team, home }) => team === event.flag && home);
      return isSeen || wasHome ? news : undefined;
    }
    case "hit":
    case "died":
      // Both teams have a part in every fight.
      return { event, agent };
    default:
      return news;
  }
}
