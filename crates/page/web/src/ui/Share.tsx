import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { addressWith } from "../session/address";
import type { Session } from "../session/session";
import { IS_SITE } from "../site";
import { Button } from "./Button";
import { Modal } from "./Modal";

/** Several chat programs take no longer a message. */
const LONG_FOR_A_CHAT = 2000;

/** A link to the tick on show. */
export function Share({ session }: { session: Session }): JSX.Element {
  const shared = session.workshop.shared.value;
  return (
    <Modal title="Share this moment" onClose={() => session.dialogs.close()}>
      <div class="setup">
        {shared === undefined && <p>Making the link…</p>}
        {shared?.type === "no_link" && <pre role="alert">{shared.message}</pre>}
        {shared?.type === "link" && <Link address={addressWith(shared.fragment)} />}
      </div>
    </Modal>
  );
}

function Link({ address }: { address: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [news, setNews] = useState("");
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(address);
      setNews("Copied.");
    } catch {
      setNews("The browser does not let this page copy. The link is selected, so copy it yourself.");
    }
  };
  return (
    <>
      <p>
        Whoever opens this link sees this very tick, through the agent that you watch, and can read the brains
        in this match. All of that is in the link itself, and their own brains stay as they are.
      </p>
      <input
        ref={field}
        readOnly
        aria-label="Link"
        value={address}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {address.length > LONG_FOR_A_CHAT && (
        <p class="aside">It has {address.length} characters, which some chat programs cut short.</p>
      )}
      {!IS_SITE && (
        <p class="aside">
          Its address is that of this program. The part from # on works at the address of any Hivestate page.
        </p>
      )}
      <div class="actions">
        <Button icon="copy" kind="primary" onClick={copy}>
          Copy the link
        </Button>
      </div>
      <p role="status">{news}</p>
    </>
  );
}
