import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MemberCard } from "../generated/protocol";
import type { Dialog } from "../input/shortcuts";
import { programName } from "../program-name";
import type { Session } from "../session/session";
import { Button, keepFocusAway } from "./Button";
import { seatColour } from "./seats";

function describe(member: MemberCard, isYou: boolean): string {
  const notes: string[] = [];
  if (isYou) notes.push("you");
  if (member.is_host) notes.push("host");
  if (member.seat === null) notes.push("watching");
  if (!member.is_online) notes.push("away");
  return notes.join(", ");
}

/** Who is in the shared room. In the lobby it also says how to get in, and lets the host start. */
export function RoomPanel({
  session,
  open,
}: {
  session: Session;
  open(dialog: Dialog): void;
}): JSX.Element | null {
  const [isUnfolded, setUnfolded] = useState(false);
  const room = session.membership.room.value;
  if (!room) return null;
  const members = room.members.map((member, index) => ({ ...member, index }));
  return (
    <section
      class={`panel ${room.is_in_lobby ? "result" : "room"} ${isUnfolded ? "" : "folded"}`}
      aria-label="Room"
    >
      <h2>
        Room <output aria-label="Room code">{room.code}</output>
      </h2>
      {!room.is_in_lobby && (
        <button
          type="button"
          class="button fold"
          aria-label="Who is here"
          aria-expanded={isUnfolded}
          onMouseDown={keepFocusAway}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {isUnfolded ? "▴" : "▾"}
        </button>
      )}
      <ul class="members">
        {members.map((member) => (
          <li key={member.index} class={member.is_online ? "" : "offline"}>
            <i style={{ background: seatColour(member.seat) }} />
            <bdi>{member.name}</bdi>
            <small>{describe(member, member.index === room.you)}</small>
          </li>
        ))}
      </ul>
      {room.members[room.you]?.seat === null && (
        <Button icon="pilot" kind="plain" onClick={() => session.send({ type: "sit" })}>
          Take a seat
        </Button>
      )}
      <code class="invitation">{`${room.address ?? `${location.origin}/`}#${room.code}`}</code>
      {room.is_in_lobby && (
        <>
          {!room.address && (
            <small>
              For friends on other machines, start {programName.value} with <code>--lan</code>.
            </small>
          )}
          {session.membership.isHost ? (
            <div class="actions">
              <Button icon="play" kind="primary" onClick={() => session.launcher.restart()}>
                Start
              </Button>
              <Button icon="setup" kind="plain" onClick={() => open("setup")}>
                Change
              </Button>
            </div>
          ) : (
            <p>Waiting for the host to start.</p>
          )}
        </>
      )}
    </section>
  );
}
