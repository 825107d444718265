import type { CtfView, Knowledge, LeagueView, Team } from "../../generated/ctf";
import { enemyOf, sideOf } from "./teams";

/** What may be shown of a view: all of it, or only what one team knows. The game has worked out what that is. */
export class Perspective {
  /** The view as the team believes it to be. After a theft that it has not seen, its flag is still at home. */
  readonly view: CtfView;
  private readonly knowledge: Knowledge | undefined;

  constructor(
    truth: CtfView,
    readonly team: Team | undefined,
  ) {
    this.knowledge = team && truth.league?.knowledge[sideOf(team)];
    this.view = team ? asBelievedBy(team, truth) : truth;
  }

  /** Whether a team's plans, and all that it knows, are on show. */
  showsMindOf(team: Team): boolean {
    return this.team !== enemyOf(team);
  }

  seesFighter(agent: number): boolean {
    return this.knowledge?.sees_fighters[agent] ?? true;
  }

  seesItem(spawner: number): boolean {
    return this.knowledge?.sees_items[spawner] ?? true;
  }

  knowsFlag(owner: Team): boolean {
    if (owner === this.team && this.knowledge?.overlooks_theft) return true;
    return this.knowledge?.knows_flags[sideOf(owner)] ?? true;
  }

  knowsStand(owner: Team): boolean {
    return this.showsMindOf(owner) || this.knowledge?.knows_stand === true;
  }

  knowsPlate(owner: Team): boolean {
    return this.showsMindOf(owner) || this.knowledge?.knows_plate === true;
  }
}

function asBelievedBy(team: Team, truth: CtfView): CtfView {
  const { league } = truth;
  if (!league) return truth;
  const side = sideOf(team);
  const { overlooks_opening, overlooks_theft } = league.knowledge[side];
  const flags: CtfView["flags"] = [...truth.flags];
  const hideouts: LeagueView["hideouts"] = [...league.hideouts];
  if (overlooks_opening) hideouts[side] = { ...hideouts[side], is_caged: true };
  if (overlooks_theft) {
    hideouts[side] = { ...hideouts[side], has_flag: true };
    flags[side] = { team, at: hideouts[side].at, carrier: null, home: true };
  }
  return { ...truth, flags, league: { ...league, hideouts } };
}
