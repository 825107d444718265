import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { MatchInput } from "../input/match-input";
import type { Dialog } from "../input/shortcuts";
import { freeChoices } from "../session/choices";
import type { Session } from "../session/session";
import { Warnings } from "../workshop/Warnings";
import { AgentBar } from "./AgentBar";
import { Bubbles, Chat } from "./Chat";
import { ControlBar } from "./ControlBar";
import { Help } from "./Help";
import { Result } from "./Result";
import { RoomPanel } from "./RoomPanel";
import { Setup } from "./Setup";
import { ViewSwitch } from "./ViewSwitch";

export function MatchScreen({ session }: { session: Session }): JSX.Element {
  const [dialog, setDialog] = useState<Dialog>();
  const input = useMemo(() => new MatchInput(session), [session]);
  useLayoutEffect(() => input.attach(setDialog), [input]);
  const match = session.playback.match.value;
  const close = (): void => setDialog(undefined);
  return (
    <main class={match?.choices.scenario ? "match-screen scenario" : "match-screen"}>
      <Hud session={session} />
      {session.playback.lacksPicture.value && <NoPicture isRecording={match?.isRecording === true} />}
      <HoldBehindDialogs session={session} dialog={dialog} />
      <footer>
        {session.membership.room.value && <Bubbles chat={session.membership.chat} />}
        <Chat membership={session.membership} />
        <Warnings workshop={session.workshop} />
        <AgentBar session={session} input={input} />
        <ControlBar session={session} open={setDialog} />
      </footer>
      <ViewSwitch viewpoint={session.viewpoint} />
      <RoomPanel session={session} open={setDialog} />
      <Result session={session} open={setDialog} />
      {match && dialog === "help" && <Help session={session} match={match} onClose={close} />}
      {match && dialog === "setup" && (
        <Setup session={session} card={match.card} start={freeChoices(match)} onClose={close} />
      )}
    </main>
  );
}

/** Keeps the match still behind the help, and behind any dialog while a person plays. A shared room goes on. */
function HoldBehindDialogs({ session, dialog }: { session: Session; dialog: Dialog | undefined }): null {
  const isCovered =
    dialog !== undefined || session.isLeaving.value || session.maps.question.value !== undefined;
  const isHeld = dialog === "help" || (isCovered && session.playback.frame.value?.piloted != null);
  useLayoutEffect(() => {
    if (!isHeld) return;
    session.send({ type: "hold", held: true });
    return () => session.send({ type: "hold", held: false });
  }, [session, isHeld]);
  return null;
}

function NoPicture({ isRecording }: { isRecording: boolean }): JSX.Element {
  return (
    <p class="no-picture panel" role="status">
      {isRecording
        ? "This recording holds no scene here, so there is nothing to draw. It was made before its game had one, or this part is damaged."
        : "This game sends no scene, so there is nothing to draw. It has set has_own_look, but the page has no look for it."}
    </p>
  );
}

function Hud({ session }: { session: Session }): JSX.Element {
  const frame = session.playback.frame.value;
  return (
    <div class="hud" data-tick={frame?.tick}>
      {frame && session.playback.match.value?.page.hud(frame)}
    </div>
  );
}
