import type { Fate } from "../generated/brain";

export function fateInWords(fate: Fate): string {
  if (fate.kind === "beaten") return `beaten by line ${fate.line}`;
  if (fate.kind === "outscored") return `outscored by line ${fate.line}`;
  if (fate.kind === "unscored") return "no score";
  if (fate.kind === "waiting") return `${fate.seconds.toFixed(1)} s to go`;
  return fate.kind === "unheard" ? "no message" : fate.kind;
}
