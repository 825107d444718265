import type { Team } from "../../generated/ctf";

export const TEAMS: Team[] = ["red", "blue"];
export const TEAM_NAMES: Record<Team, string> = { red: "Red", blue: "Blue" };
export const TEAM_COLOURS: Record<Team, string> = { red: "#ee4b42", blue: "#3d86f5" };
export const KIT_COLOUR = "#35c76a";
export const POWER_COLOUR = "#ffc53d";
