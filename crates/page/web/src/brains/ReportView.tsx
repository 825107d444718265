import type { JSX } from "preact";
import type { Replay, Row, Standing } from "../generated/workshop";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { WithCode } from "../ui/Prose";
import type { Judgement } from "./judge";

const SIGNS: Record<Standing, string> = { pending: "…", good: "✓", bad: "✗", unclear: "≈" };
const MEANINGS: Record<Standing, string> = {
  pending: "not known",
  good: "yes",
  bad: "no",
  unclear: "too close to call",
};

/** How a comparison, a ladder or a challenge stands. */
export function ReportView({ session, judgement }: { session: Session; judgement: Judgement }): JSX.Element {
  const { report, error, state } = judgement;
  const watch = (replay: Replay): void => {
    session.dialogs.close();
    session.authoring.watch(replay);
  };
  return (
    <section class="report" aria-label="Report">
      {state === "playing" && (
        <div class="under-way">
          <progress aria-label="Matches played" value={report?.progress || undefined} />
          <Button kind="plain" onClick={() => session.judge.cancel()}>
            Cancel
          </Button>
        </div>
      )}
      <p class={`conclusion ${report?.standing ?? ""}`} role="status">
        {state === "cancelled" ? "Cancelled, so there is no verdict." : report?.conclusion}
      </p>
      {error && <pre role="alert">{error}</pre>}
      <ul>
        {report?.rows.map((row, index) => (
          <ReportRow key={`${index} ${row.name}`} row={row} onWatch={watch} />
        ))}
      </ul>
      {report && <small>{report.about}</small>}
    </section>
  );
}

function ReportRow({ row, onWatch }: { row: Row; onWatch(replay: Replay): void }): JSX.Element {
  return (
    <li class={`finding ${row.standing}`}>
      <b role="img" aria-label={MEANINGS[row.standing]} title={MEANINGS[row.standing]}>
        {SIGNS[row.standing]}
      </b>
      <div>
        <strong>{row.name}</strong>
        {row.details.map((detail) => (
          <p key={detail}>
            <WithCode text={detail} />
          </p>
        ))}
        {row.replays.map((replay) => (
          <Button
            key={`${replay.side} ${replay.label}`}
            icon={replay.at ? "inspect" : "play"}
            kind="plain"
            onClick={() => onWatch(replay)}
          >
            {replay.at ? "See why," : "Watch the loss:"} {replay.label}
          </Button>
        ))}
      </div>
    </li>
  );
}
