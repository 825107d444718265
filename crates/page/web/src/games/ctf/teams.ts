import type { Team } from "../../generated/ctf";

export const TEAMS: Team[] = ["red", "blue"];
export const TEAM_NAMES: Record<Team, string> = { red: "Red", blue: "Blue" };
export const TEAM_COLOURS: Record<Team, string> = { red: "#ee4b42", blue: "#3d86f5" };
export const KIT_COLOUR = "#35c76a";
export const POWER_COLOUR = "#ffc53d";

/** A team's place in the lists that have something for each. */
export function sideOf(team: Team): 0 | 1 {
  return team === "red" ? 0 : 1;
}

export function enemyOf(team: Team): Team {
  return team === "red" ? "blue" : "red";
}
