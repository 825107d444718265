import type { JSX } from "preact";
import type { Session } from "../session";
import { Button } from "./Button";

/** What went wrong, and a way forward. */
export function Trouble({ session }: { session: Session }): JSX.Element | null {
  const message = session.trouble.value;
  if (session.isLost.value) {
    const outlook = session.company.room.value ? "Your place is kept for you." : "The match will start over.";
    return (
      <section class="trouble panel" role="alert">
        <h2>The connection is lost</h2>
        <p>{message ?? `Check that hivestate is still running, then connect again. ${outlook}`}</p>
        <Button kind="primary" onClick={() => session.reconnect()}>
          Connect again
        </Button>
      </section>
    );
  }
  if (message === undefined) return null;
  const dismiss = (): void => {
    session.trouble.value = undefined;
  };
  return (
    <section class="trouble refusal panel" role="alert">
      <h2>The match could not start</h2>
      <pre>{message}</pre>
      <div class="actions">
        {session.canTryAgain && (
          <Button kind="primary" onClick={() => session.tryAgain()}>
            Try again
          </Button>
        )}
        <Button kind="plain" onClick={dismiss}>
          Dismiss
        </Button>
      </div>
    </section>
  );
}

export function NoGraphics(): JSX.Element {
  return (
    <section class="trouble panel" role="alert">
      <h2>This browser has no WebGL 2</h2>
      <p>
        Hivestate needs it to draw. Turn on hardware acceleration, or try another browser. A match also runs
        with no page: <code>hivestate run ctf</code>.
      </p>
    </section>
  );
}
