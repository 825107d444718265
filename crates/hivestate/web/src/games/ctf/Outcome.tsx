import type { JSX } from "preact";
import type { Outcome as Result } from "../../generated/ctf";
import { type Story, TALLIES } from "./story";
import { TEAM_NAMES } from "./teams";

export function Outcome({ result: { winner, score }, story }: { result: Result; story: Story }): JSX.Element {
  const tallies = Object.entries(story.hasSums ? TALLIES : {}).map(([kind, label]) => ({
    label,
    red: story.sum("red", kind),
    blue: story.sum("blue", kind),
  }));
  return (
    <>
      <h2>{winner ? `${TEAM_NAMES[winner]} wins!` : "A draw"}</h2>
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
