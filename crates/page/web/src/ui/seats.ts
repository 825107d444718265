const SEAT_COLOURS = ["#9458d6", "#ee4b42", "#12a5a0", "#f08c1a", "#e35fb0", "#3d86f5", "#8a6238", "#5c6784"];

/** The colour of a player. A spectator's is grey. */
export function seatColour(seat: number | null): string {
  return SEAT_COLOURS[seat ?? -1] ?? "#9097a6";
}
