import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Hands } from "../input/hands";
import type { Dialog } from "../input/shortcuts";
import type { Session } from "../session";
import { Warnings } from "../workshop/Warnings";
import { AgentBar } from "./AgentBar";
import { Chat, Remarks } from "./Chat";
import { ControlBar } from "./ControlBar";
import { Help } from "./Help";
import { Result } from "./Result";
import { RoomPanel } from "./RoomPanel";
import { Setup } from "./Setup";

export function MatchScreen({ session }: { session: Session }): JSX.Element {
  const [dialog, setDialog] = useState<Dialog>();
  const hands = useMemo(() => new Hands(session), [session]);
  useLayoutEffect(() => hands.attach(setDialog), [hands]);
  const match = session.match.value;
  const close = (): void => setDialog(undefined);
  return (
    <main class="match-screen">
      <Hud session={session} />
      <footer>
        <Chat company={session.company} />
        <Warnings workshop={session.workshop} />
        <AgentBar session={session} hands={hands} />
        <ControlBar session={session} open={setDialog} />
      </footer>
      <Remarks company={session.company} />
      <RoomPanel session={session} open={setDialog} />
      <Result session={session} open={setDialog} />
      {match && dialog === "help" && (
        <Help session={session} card={match.card} game={match.game} onClose={close} />
      )}
      {match && dialog === "setup" && (
        <Setup session={session} card={match.card} start={match.startable} onClose={close} />
      )}
    </main>
  );
}

function Hud({ session }: { session: Session }): JSX.Element {
  const frame = session.frame.value;
  return (
    <div class="hud" data-tick={frame?.tick}>
      {frame && session.match.value?.page.hud(frame)}
    </div>
  );
}
