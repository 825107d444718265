import type { JSX } from "preact";
import type { Session } from "../session/session";
import { Button } from "./Button";
import { Modal } from "./Modal";

/** Asks before Esc drops a match, since that key is also pressed to close other things. */
export function Leave({ session }: { session: Session }): JSX.Element {
  const stay = (): void => {
    session.isLeaving.value = false;
  };
  const leave = (): void => {
    stay();
    session.launcher.showTitle();
  };
  return (
    <Modal title="Leave this match?" onClose={stay}>
      <div class="setup">
        <p>It ends, and cannot be rewound or saved afterwards.</p>
        <div class="actions">
          <Button kind="primary" onClick={leave}>
            Leave
          </Button>
          <Button kind="plain" onClick={stay}>
            Stay
          </Button>
        </div>
      </div>
    </Modal>
  );
}
