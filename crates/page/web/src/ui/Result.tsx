import type { JSX } from "preact";
import type { Dialog } from "../input/shortcuts";
import type { Session } from "../session/session";
import { Button } from "./Button";

export function Result({
  session,
  open,
}: {
  session: Session;
  open(dialog: Dialog): void;
}): JSX.Element | null {
  const frame = session.playback.frame.value;
  const match = session.playback.match.value;
  const ending = session.playback.ending.value;
  if (!frame?.over || !match) return null;
  if (match.choices.scenario) return <EndOfScenario session={session} />;
  return (
    <section class="result panel" aria-label="Result">
      {match.page.result(frame)}
      {ending?.forfeits.map(({ side, brain, reason, output }) => (
        <div key={side} class="forfeit">
          <p>
            The {brain ? `brain ${brain}` : "bot"} of {side} forfeits: {reason}.
          </p>
          {output.length > 0 && <pre>{output.join("\n")}</pre>}
        </div>
      ))}
      {!session.membership.isHost && <p>The host can start a rematch.</p>}
      <div class="actions" hidden={!session.membership.isHost}>
        <Button icon="dice" kind="primary" onClick={() => session.launcher.restart({ seed: "" })}>
          Rematch
        </Button>
        <Button icon="restart" kind="plain" onClick={() => session.launcher.restart()}>
          Same seed
        </Button>
        <Button
          icon="save"
          kind="plain"
          label="Save a recording"
          onClick={() => session.workshop.ask({ type: "record" })}
        >
          Save
        </Button>
        <Button icon="setup" kind="plain" onClick={() => open("setup")}>
          Change
        </Button>
      </div>
      <small>
        Seed {match.choices.seed}
        {ending?.hash && (
          <>
            , hash <code>{ending.hash}</code>
          </>
        )}
      </small>
    </section>
  );
}

/** A scenario is judged by what it expects, so who has won would only mislead. */
function EndOfScenario({ session }: { session: Session }): JSX.Element {
  return (
    <section class="scenario-end panel" aria-label="Result">
      <p>This scene is over.</p>
      <Button icon="restart" kind="plain" onClick={() => session.launcher.restart()}>
        Watch again
      </Button>
    </section>
  );
}
