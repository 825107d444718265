import type { JSX } from "preact";
import type { ComparisonCard } from "../generated/workshop";
import { Button } from "../ui/Button";
import { stopwatch } from "./time";
import type { Workshop } from "./workshop";

/** The match without the edits, beside the match with them. */
export function Comparison({
  workshop,
  comparison,
}: {
  workshop: Workshop;
  comparison: ComparisonCard;
}): JSX.Element {
  return (
    <>
      <p class="aside">
        The two part at {stopwatch(comparison.forked_at)}.{" "}
        {comparison.now
          ? "Pink rings on the ground show where the agents would have been."
          : "A bot cannot play in two matches at once, so the old one is only kept to go back to."}
      </p>
      {comparison.finally && <Outcomes title="Played out" rows={comparison.finally} />}
      {comparison.now && !comparison.finally && <h4>Playing both out…</h4>}
      {comparison.now && <Outcomes title="At this tick" rows={comparison.now} />}
      <div class="actions">
        <Button kind="plain" onClick={() => workshop.ask({ type: "keep", is_new: true })}>
          Keep the new
        </Button>
        <Button kind="plain" onClick={() => workshop.ask({ type: "keep", is_new: false })}>
          Go back to the old
        </Button>
      </div>
    </>
  );
}

function Outcomes({ title, rows }: { title: string; rows: [string, string, string][] }): JSX.Element {
  return (
    <table class="outcomes" aria-label={title}>
      <thead>
        <tr>
          <th>{title}</th>
          <th>Old</th>
          <th>New</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, before, after]) => (
          <tr key={name} class={before === after ? "" : "differs"}>
            <th scope="row">{name}</th>
            <td>{before}</td>
            <td>{after}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
