import type { BestVerdict } from "../generated/brain";

/** The score that fills a bar. Most scores are from 0 to 1, and their scale then never changes. */
export function fullScoreOf({ options, margin }: BestVerdict): number {
  const scores = options.map(({ score }) => score ?? 0).filter(Number.isFinite);
  return Math.max(1, ...scores) + Math.max(0, margin);
}

/** About three figures, but never so few that a small score shows as 0. */
export function inFigures(value: number | null): string {
  if (value === null) return "none";
  const size = Math.abs(value);
  if (size !== 0 && (size < 0.005 || size >= 1e6)) return value.toExponential(1);
  return value.toFixed(size < 10 ? 2 : 1);
}
