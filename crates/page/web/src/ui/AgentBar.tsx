import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { PilotButton } from "../games/game";
import type { MatchInput } from "../input/match-input";
import { movementLetters, nameOfKey } from "../input/steering";
import { TICKS_PER_SECOND } from "../net/timeline";
import type { Session } from "../session/session";
import { Button, keepFocusAway } from "./Button";
import { Icon } from "./Icon";
import { Stick } from "./Stick";

/** The game time for which a new viewer is told what can be done. */
const HINT_TICKS = 8 * TICKS_PER_SECOND;

/** What can be done with the watched agent, or the controls of the one that a person plays. */
export function AgentBar({ session, input }: { session: Session; input: MatchInput }): JSX.Element | null {
  const frame = session.playback.frame.value;
  const match = session.playback.match.value;
  if (!frame || !match || frame.over) return null;
  const { buttons = [], goal, hint } = match.game;
  const isHinting = frame.tick <= HINT_TICKS && !session.membership.room.value?.is_in_lobby;
  if (frame.piloted !== null) {
    const advice = match.page.advice?.(frame);
    return (
      <>
        {goal && isHinting && <p class="hint panel">{goal}</p>}
        {advice && (
          <p class="hint advice panel" role="status" aria-label="Your task">
            {advice}
          </p>
        )}
        <div class="piloting">
          <Stick onTilt={(direction) => input.tilt(direction)} />
          <section class="bar panel" aria-label="Your agent">
            <span class="keys-only">
              <kbd>{movementLetters()}</kbd> Move
            </span>
            {buttons.map((button) => (
              <HeldButton key={button.code} button={button} input={input} />
            ))}
            {session.focus.canTakeOver && (
              <Button icon="close" label="Hand back" onClick={() => session.focus.togglePilot()} />
            )}
          </section>
        </div>
      </>
    );
  }
  if (!frame.watched) {
    return isHinting ? <p class="hint panel">{hint}</p> : null;
  }
  return (
    <section class="bar panel" aria-label="Watched agent">
      <strong>{match.page.agentName(frame.watched.agent)}</strong>
      <StateName key={frame.watched.agent} state={frame.watched.state} />
      <Button icon="follow" isOn={session.focus.following.value} onClick={() => session.focus.toggleFollow()}>
        Follow
      </Button>
      {session.focus.canTakeOver && (
        <Button icon="pilot" kind="primary" onClick={() => session.focus.togglePilot()}>
          Take over
        </Button>
      )}
      <Button icon="close" label="Stop watching" onClick={() => session.focus.watch(null)} />
    </section>
  );
}

/** It keeps the width of its longest label, so that the buttons beside it stay put. */
function StateName({ state }: { state: string }): JSX.Element {
  const letters = useRef(0);
  letters.current = Math.max(letters.current, state.length);
  return <code style={{ width: `calc(${letters.current}ch + 2 * var(--space-2) + 1px)` }}>{state}</code>;
}

function HeldButton({ button, input }: { button: PilotButton; input: MatchInput }): JSX.Element {
  const release = (): void => input.release(button.code);
  return (
    <button
      type="button"
      class="button held"
      tabIndex={-1}
      aria-label={button.label}
      onMouseDown={keepFocusAway}
      onPointerDown={() => input.press(button.code)}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
    >
      <Icon name={button.icon} />
      <kbd class="keys-only">{nameOfKey(button)}</kbd>
      {button.label}
    </button>
  );
}
