import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameCard } from "../generated/workshop";
import { type Membership, roomCode } from "../session/membership";
import { IS_SITE } from "../site";
import { recall } from "../storage";
import { Button } from "./Button";
import { Modal } from "./Modal";

/** Hosts a room, or joins one by its code. */
export function Friends({ membership, card }: { membership: Membership; card: GameCard }): JSX.Element {
  const [name, setName] = useState(recall("name") ?? "");
  const [typed, setTyped] = useState(membership.dialogCode.value ?? "");
  const code = roomCode(typed);
  const refusal = membership.refusal.value;
  const elsewhere = linkToAnotherServer(typed);
  if (IS_SITE) return <NoRooms onClose={() => membership.closeDialog()} />;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (code) membership.join(code, name, false);
    else membership.host(card.defaults, name);
  };
  return (
    <Modal title="Play with friends" onClose={() => membership.closeDialog()}>
      <form class="setup" onSubmit={submit}>
        <label>
          Your name
          <input value={name} maxLength={100} onInput={({ currentTarget }) => setName(currentTarget.value)} />
        </label>
        <label>
          Room code
          <input
            value={typed}
            maxLength={500}
            autocapitalize="characters"
            placeholder="A code or a link, or empty to host"
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        {refusal && <pre role="alert">{refusal}</pre>}
        {refusal && elsewhere && (
          <a class="invitation" href={elsewhere.href}>
            That link is to another address. Look for the room at {elsewhere.host}
          </a>
        )}
        <div class="actions">
          <button type="submit" class="button primary">
            {code ? "Join" : "Host a room"}
          </button>
          {code && (
            <Button kind="plain" onClick={() => membership.join(code, name, true)}>
              Just watch
            </Button>
          )}
        </div>
      </form>
    </Modal>
  );
}

function NoRooms({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Modal title="Play with friends" onClose={onClose}>
      <div class="setup">
        <p>
          Shared rooms need the installed program, since this page plays in your browser alone and has no
          server.
        </p>
        <p>
          One of you runs <code>hivestate play professor --lan</code>, and the others open the address that it
          prints.
        </p>
      </div>
    </Modal>
  );
}

function linkToAnotherServer(text: string): URL | undefined {
  const found = /http:\/\/\S+#[a-z]{4}/i.exec(text)?.[0] ?? "";
  const link = URL.canParse(found) ? new URL(found) : undefined;
  return link?.host === location.host ? undefined : link;
}
