import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../session/session";
import { Button } from "./Button";

/** What is said for a moment. As a popover it is above any dialog, so that no refusal is out of sight. */
export function Notices({ session }: { session: Session }): JSX.Element | null {
  const layer = useRef<HTMLDivElement>(null);
  const notice = session.membership.notice.value;
  const isStalled = session.link.isStalled.value && session.link.lostAt.value === undefined;
  useLayoutEffect(() => {
    // Of a dialog and a popover, the one that was shown last is on top.
    if (notice || isStalled) layer.current?.togglePopover(false);
    layer.current?.togglePopover(true);
  }, [notice, isStalled]);
  if (!notice && !isStalled) return null;
  return (
    <div ref={layer} class="notices" popover="manual">
      {isStalled && (
        <div class="stall panel" role="status">
          <p>The server is not answering. Waiting for it…</p>
          <Button kind="plain" onClick={() => session.reconnect()}>
            Connect again
          </Button>
        </div>
      )}
      {notice && (
        <p class="notice panel" role="status">
          {notice}
        </p>
      )}
    </div>
  );
}
