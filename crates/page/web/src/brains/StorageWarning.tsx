import type { JSX } from "preact";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { exportAll } from "./archive";

export function StorageWarning({ session }: { session: Session }): JSX.Element | null {
  const { library, courses } = session;
  if (!library.isAtRisk && courses.passed.unkept.value.size === 0) return null;
  return (
    <div class="caution" role="alert">
      <p>This browser’s storage is full or blocked, so your latest work will be gone when this page is.</p>
      <Button icon="save" kind="primary" onClick={() => exportAll(library, courses.passed)}>
        Download your work
      </Button>
    </div>
  );
}
