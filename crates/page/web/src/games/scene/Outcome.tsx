import type { JSX } from "preact";
import type { MatchResult } from "../../generated/sim";
import { capitalised, cssColour, inWords, rounded } from "./text";

/** Who won, each side's score and totals, and the plain fields of the game's own outcome. */
export function Outcome({ result }: { result: MatchResult }): JSX.Element {
  const scores = result.standings?.scores ?? [];
  const totals = Object.entries(result.totals ?? {});
  const fields = plainFields(result.outcome);
  return (
    <>
      <h2 dir="auto">{headline(result)}</h2>
      {scores.length > 0 && (
        <table class="standings">
          <thead>
            <tr>
              <td />
              <th scope="col">Score</th>
              {totals.map(([kind]) => (
                <th key={kind} scope="col">
                  {capitalised(inWords(kind))}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {scores.map(({ label, value, colour }, side) => (
              <tr key={label}>
                <th scope="row">
                  <i class="swatch" style={{ background: cssColour(colour) }} /> {label}
                </th>
                <td>{rounded(value)}</td>
                {totals.map(([kind, counts]) => (
                  <td key={kind}>{counts[side] ?? 0}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {fields.length > 0 && <p>{fields.join(" ")}</p>}
    </>
  );
}

function headline({ standings }: MatchResult): string {
  if (!standings || standings.scores.length < 2) return "The match is over";
  const winner = standings.scores[standings.winner ?? -1];
  return winner ? `Winner: ${winner.label}` : "A draw";
}

/** Lists and nested fields are left to `run --json`, since only the game knows what they mean. */
function plainFields(outcome: unknown): string[] {
  const sentences: string[] = [];
  for (const [name, value] of Object.entries(outcome ?? {})) {
    const label = capitalised(inWords(name));
    if (typeof value === "number") sentences.push(`${label}: ${rounded(value)}.`);
    if (typeof value === "string") sentences.push(`${label}: ${value}.`);
    if (typeof value === "boolean") sentences.push(`${label}: ${value ? "yes" : "no"}.`);
  }
  return sentences;
}
