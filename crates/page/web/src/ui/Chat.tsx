import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isForThePage } from "../input/shortcuts";
import { isTouch } from "../input/touch";
import type { Chat as Conversation } from "../session/chat";
import type { Membership } from "../session/membership";
import { Button } from "./Button";
import { seatColour } from "./seats";

/** With more bubbles than this, they are drawn smaller. */
const MOST_LARGE_BUBBLES = 2;
/** In pixels, as the style sheet has it. */
const BUBBLE_GAP = 4;

/** The box to type in. It appears once there is somebody to talk to, and stays, whoever comes and goes. */
export function Chat({ membership }: { membership: Membership }): JSX.Element | null {
  const { chat } = membership;
  const room = membership.room.value;
  const box = useRef<HTMLInputElement>(null);
  const [isTyping, setTyping] = useState(false);
  const [isHistoryPinned, setHistoryPinned] = useState(false);
  useLayoutEffect(() => {
    const focusOnEnter = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || !isForThePage(event)) return;
      event.preventDefault();
      box.current?.focus();
    };
    addEventListener("keydown", focusOnEnter);
    return () => removeEventListener("keydown", focusOnEnter);
  }, []);
  const hasWords = chat.draft.value !== "" || chat.history.value.length > 0;
  if (!room || !(membership.hasHadCompany.value || hasWords || isTyping)) return null;

  const isTooLong = (): boolean => chat.draftLength > room.longest_chat;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isTooLong()) {
      membership.announce(`A message may have at most ${room.longest_chat} characters.`);
      return;
    }
    chat.send();
    box.current?.blur();
  };
  return (
    <form class="chat-box" onSubmit={submit}>
      {(isHistoryPinned || (isTyping && chat.history.value.length > 0)) && <History chat={chat} />}
      <input
        ref={box}
        aria-label="Chat"
        aria-invalid={isTooLong()}
        placeholder={isTouch() ? "Ask the others something" : "Press Enter to ask the others something"}
        enterKeyHint="send"
        autocomplete="off"
        value={chat.draft.value}
        onInput={({ currentTarget }) => chat.write(currentTarget.value)}
        onFocus={() => setTyping(true)}
        onBlur={() => setTyping(false)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") currentTarget.blur();
        }}
      />
      {chat.draftLength > 0 && (
        <small class="length">
          {chat.draftLength}/{room.longest_chat}
        </small>
      )}
      <Button
        icon="history"
        label="Earlier messages"
        isOn={isHistoryPinned}
        onClick={() => setHistoryPinned(!isHistoryPinned)}
      />
    </form>
  );
}

function History({ chat }: { chat: Conversation }): JSX.Element {
  const lines = chat.history.value;
  return (
    <section class="chat-history panel" aria-label="Chat history">
      {lines.length === 0 && <small>Nothing has been said yet.</small>}
      <ol>
        {lines.map(({ id, name, seat, text }) => (
          <li key={id}>
            <i style={{ background: seatColour(seat) }} />
            <bdi class="speaker">{name}</bdi> <bdi>{text}</bdi>
          </li>
        ))}
      </ol>
    </section>
  );
}

/**
 * What others say gets in the way like any question, and one's own words are shown small. The bubbles are in front of
 * every panel, each on a line of its own above the controls. One that does not fit waits for its turn.
 */
export function Bubbles({ chat }: { chat: Conversation }): JSX.Element {
  const column = useRef<HTMLDivElement>(null);
  const bubbles = chat.bubbles.value;
  useLayoutEffect(() => {
    let room = column.current?.clientHeight ?? 0;
    const elements = [...(column.current?.querySelectorAll("p") ?? [])];
    for (const [index, bubble] of elements.entries()) {
      room -= bubble.offsetHeight + BUBBLE_GAP;
      bubble.classList.toggle("waiting", room < 0 && index > 0);
    }
  }, [bubbles]);
  return (
    <div
      ref={column}
      class={`bubbles ${bubbles.length > MOST_LARGE_BUBBLES ? "crowded" : ""}`}
      role="log"
      aria-label="What was said"
    >
      {bubbles.map(({ id, name, seat, text, isOwn, across }) => (
        <p
          key={id}
          class="bubble chat"
          style={{ "--across": isOwn ? 0 : across }}
          dir="auto"
          onAnimationEnd={({ animationName }) => {
            if (animationName === "linger") chat.popBubble(id);
          }}
        >
          <bdi style={{ color: seatColour(seat) }}>{name}</bdi>
          {isOwn ? <small>{text}</small> : text}
        </p>
      ))}
    </div>
  );
}
