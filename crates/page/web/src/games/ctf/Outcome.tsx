import type { JSX } from "preact";
import type { Outcome as Result } from "../../generated/ctf";
import type { MatchResult } from "../../generated/sim";
import { TEAM_NAMES } from "./teams";

const TOTALS = {
  flag_taken: "Flags taken",
  died: "Deaths",
  hit: "Hits landed",
  item_used: "Items used",
};

interface Props {
  result: MatchResult;
  /** Why the last point was given, if the tie-break decided. */
  tieBreak: string | undefined;
}

export function Outcome({ result: { outcome, totals }, tieBreak }: Props): JSX.Element {
  const { winner, score } = outcome as Result;
  const tallies = Object.entries(totals ? TOTALS : {}).map(([kind, label]) => {
    const [red, blue] = totals?.[kind] ?? [];
    return { label, red, blue };
  });
  return (
    <>
      <h2>{winner ? `${TEAM_NAMES[winner]} wins!` : "A draw"}</h2>
      {tieBreak && <p>{tieBreak}</p>}
      <table class="tallies">
        <tbody>
          {[{ label: "Score", ...score }, ...tallies].map(({ label, red, blue }) => (
            <tr key={label}>
              <td class="red">{red}</td>
              <th scope="row">{label}</th>
              <td class="blue">{blue}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
