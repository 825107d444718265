import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RoomCard } from "../generated/protocol";
import type { EngineFailure } from "../net/connection";
import { isProbe } from "../probe/probe";
import { programName } from "../program-name";
import type { Session } from "../session/session";
import { IS_SITE } from "../site";
import { Button } from "./Button";

const NEW_ADDRESS = "If it has been started again, open the new address that it printed.";

/** What went wrong, and a way forward. */
export function Trouble({ session }: { session: Session }): JSX.Element | null {
  const failure = session.link.engineFailure.value;
  if (failure) return <EngineTrouble failure={failure} startAgain={() => session.reconnect()} />;
  if (IS_SITE && session.launcher.games.value.length === 0) return <Loading />;
  const message = session.launcher.trouble.value;
  const lostAt = session.link.lostAt.value;
  if (lostAt !== undefined) {
    const room = session.membership.room.value;
    return (
      <section class="trouble panel" role="alert">
        <h2>The connection is lost</h2>
        <p>
          {message ?? `Check that ${programName.value} is still running, then connect again.`}{" "}
          {!message && room && (
            <PlaceInRoom room={room} lostAt={lostAt} seats={session.playback.match.value?.card.seats ?? 0} />
          )}
          {!message && !room && (isProbe() ? NEW_ADDRESS : "The match will start over.")}
        </p>
        <Button kind="primary" onClick={() => session.reconnect()}>
          Connect again
        </Button>
      </section>
    );
  }
  if (message === undefined) return null;
  const dismiss = (): void => {
    session.launcher.trouble.value = undefined;
  };
  return (
    <section class="trouble refusal panel" role="alert">
      <h2>
        {session.launcher.isOpeningFiles.value ? "That could not be opened" : "The match could not start"}
      </h2>
      <pre>{message}</pre>
      <div class="actions">
        {session.launcher.canTryAgain && (
          <Button kind="primary" onClick={() => session.launcher.tryAgain()}>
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

/** The site's engine is its largest file, so the rest of the page may be there well before it. */
function Loading(): JSX.Element {
  return (
    <section class="trouble panel" role="status">
      <h2>Loading Hivestate…</h2>
    </section>
  );
}

function EngineTrouble({ failure, startAgain }: { failure: EngineFailure; startAgain(): void }): JSX.Element {
  if (!failure.hasRun) {
    return (
      <section class="trouble panel" role="alert">
        <h2>Hivestate could not start</h2>
        <p>{failure.message}</p>
        <Button kind="primary" onClick={() => location.reload()}>
          Load it again
        </Button>
      </section>
    );
  }
  return (
    <section class="trouble panel" role="alert">
      <h2>The engine has stopped</h2>
      <p>
        It has run out of memory, or met a fault of its own. The match will start over, and what this browser
        has stored is not touched.
      </p>
      <pre>{failure.message}</pre>
      <Button kind="primary" onClick={startAgain}>
        Start again
      </Button>
    </section>
  );
}

/** A room is sure to keep a place only for a while, and a seat only if nobody else needs it. */
function PlaceInRoom({
  room,
  lostAt,
  seats,
}: {
  room: RoomCard;
  lostAt: number;
  seats: number;
}): JSX.Element {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(ticking);
  }, []);
  const secondsLeft = Math.floor(room.kept_seconds - (now - lostAt) / 1000);
  if (secondsLeft <= 0) return <>The room may have closed by now.</>;
  if (room.members.length >= seats) return <>The room is full, so your seat may go to somebody else.</>;
  return <span aria-live="off">If it is, your place is kept for {secondsLeft} s more.</span>;
}

export function NoGraphics(): JSX.Element {
  return (
    <section class="trouble panel" role="alert">
      <h2>This browser has no WebGL 2</h2>
      <p>
        Hivestate needs it to draw. Turn on hardware acceleration, or try another browser.{" "}
        {!IS_SITE && (
          <>
            A match also runs with no page: use the <code>run</code> command in place of <code>play</code>.
          </>
        )}
      </p>
    </section>
  );
}
