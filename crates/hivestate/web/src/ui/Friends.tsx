import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Company } from "../company";
import type { GameCard } from "../generated/protocol";
import { recall } from "../storage";
import { Button } from "./Button";
import { Modal } from "./Modal";

/** Hosts a room, or joins one by its code. */
export function Friends({ company, card }: { company: Company; card: GameCard }): JSX.Element {
  const [name, setName] = useState(recall("name") ?? "");
  const [code, setCode] = useState(company.dialogCode.value ?? "");
  const submit = (event: Event): void => {
    event.preventDefault();
    if (code.trim()) company.join(code.trim(), name, false);
    else company.host(card.defaults, name);
  };
  const close = (): void => {
    company.dialogCode.value = undefined;
  };
  return (
    <Modal title="Play with friends" onClose={close}>
      <form class="setup" onSubmit={submit}>
        <label>
          Your name
          <input value={name} maxLength={100} onInput={({ currentTarget }) => setName(currentTarget.value)} />
        </label>
        <label>
          Room code
          <input
            value={code}
            maxLength={12}
            autocapitalize="characters"
            placeholder="Leave it empty to host"
            onInput={({ currentTarget }) => setCode(currentTarget.value)}
          />
        </label>
        {company.notice.value && <pre role="alert">{company.notice.value}</pre>}
        <div class="actions">
          <button type="submit" class="button primary">
            {code.trim() ? "Join" : "Host a room"}
          </button>
          {code.trim() && (
            <Button kind="plain" onClick={() => company.join(code.trim(), name, true)}>
              Just watch
            </Button>
          )}
        </div>
      </form>
    </Modal>
  );
}
