import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Company } from "../company";
import { isForThePage } from "../input/shortcuts";
import { isTouch } from "../input/touch";
import { Bubble } from "./Bubble";
import { seatColour } from "./seats";

/** The box to type in. It is there only when there is somebody to talk to. */
export function Chat({ company }: { company: Company }): JSX.Element | null {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const focusOnEnter = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || !isForThePage(event)) return;
      event.preventDefault();
      box.current?.focus();
    };
    addEventListener("keydown", focusOnEnter);
    return () => removeEventListener("keydown", focusOnEnter);
  }, []);
  const notice = company.notice.value;
  useEffect(() => {
    if (notice && box.current) box.current.value ||= company.unconfirmed;
  }, [notice, company]);
  if ((company.room.value?.members.filter(({ is_online }) => is_online).length ?? 0) < 2) return null;

  const submit = (event: Event): void => {
    event.preventDefault();
    if (!box.current) return;
    company.say(box.current.value);
    box.current.value = "";
    box.current.blur();
  };
  return (
    <form class="chat-box" onSubmit={submit}>
      <input
        ref={box}
        aria-label="Chat"
        placeholder={isTouch() ? "Ask the others something" : "Press Enter to ask the others something"}
        enterKeyHint="send"
        maxLength={1000}
        autocomplete="off"
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
      />
    </form>
  );
}

/** What others say gets in the way like any question. One's own words are shown small. */
export function Remarks({ company }: { company: Company }): JSX.Element {
  return (
    <div role="log" aria-label="What was said">
      {company.remarks.value.map(({ id, name, seat, text, isOwn, onScreen }) => (
        <Bubble key={id} kind="chat" onScreen={isOwn ? [0, 1] : onScreen}>
          <bdi style={{ color: seatColour(seat) }}>{name}</bdi>
          {isOwn ? <small>{text}</small> : text}
        </Bubble>
      ))}
    </div>
  );
}
