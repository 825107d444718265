import type { JSX } from "preact";
import type { Dialog } from "../input/shortcuts";
import { isFollowingGame, isProbe } from "../probe/probe";
import type { Session } from "../session/session";
import { Button } from "./Button";

interface Props {
  session: Session;
  open(dialog: Dialog): void;
}

/** The same bar in every game. */
export function ControlBar({ session, open }: Props): JSX.Element {
  const paused = session.playback.paused.value;
  const muted = session.sound.muted.value;
  return (
    <nav class="bar panel" aria-label="Controls">
      {!isProbe() && (
        <>
          <Button
            icon="home"
            label="Title screen"
            kind="outside-workshop"
            onClick={() => session.launcher.showTitle()}
          />
          <hr />
        </>
      )}
      <fieldset aria-label="Match" disabled={!session.membership.isHost}>
        <Button
          icon={paused ? "play" : "pause"}
          label={paused ? "Play" : "Pause"}
          kind="primary"
          onClick={() => session.playback.togglePause()}
        />
        <Button icon="step" label="Step" kind="outside-workshop" onClick={() => session.playback.step()} />
        {!isFollowingGame.value && <Speed session={session} />}
        {!isProbe() && <OtherMatches session={session} open={open} />}
      </fieldset>
      <hr />
      {!session.membership.room.value && (
        <Button
          icon="inspect"
          label="Workshop"
          kind="outside-workshop"
          isOn={session.workshop.isOpen.value}
          onClick={() => session.workshop.toggle()}
        />
      )}
      <Button
        icon="camera"
        label="Reset the camera"
        kind="outside-workshop"
        onClick={() => session.resetCamera()}
      />
      <Button
        icon={muted ? "muted" : "sound"}
        label={muted ? "Turn sound on" : "Mute"}
        kind="outside-workshop"
        onClick={() => session.sound.toggle()}
      />
      <Button icon="help" label="Help" onClick={() => open("help")} />
    </nav>
  );
}

/** A game in another engine keeps its own speed, so only its past has one here. */
function Speed({ session }: Pick<Props, "session">): JSX.Element {
  return (
    <>
      <Button icon="slower" label="Slower" onClick={() => session.playback.changeSpeed(-1)} />
      <output class="speed" aria-label="Speed">
        {session.playback.speed.value}×
      </output>
      <Button icon="faster" label="Faster" onClick={() => session.playback.changeSpeed(1)} />
    </>
  );
}

function OtherMatches({ session, open }: Props): JSX.Element {
  return (
    <>
      <hr />
      <Button icon="restart" label="Restart" onClick={() => session.launcher.restart()} />
      <Button
        icon="dice"
        label="New seed"
        kind="wide-only"
        onClick={() => session.launcher.restart({ seed: "" })}
      >
        <span class="seed">Seed {session.playback.match.value?.choices.seed}</span>
      </Button>
      <Button icon="setup" label="Choose the match" kind="outside-workshop" onClick={() => open("setup")} />
    </>
  );
}
