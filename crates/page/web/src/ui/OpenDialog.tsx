import type { JSX } from "preact";
import { BrainsDialog } from "../brains/BrainsDialog";
import { CoursesDialog } from "../challenges/CoursesDialog";
import type { Session } from "../session/session";
import { Words } from "../workshop/Words";
import { Share } from "./Share";

export function OpenDialog({ session }: { session: Session }): JSX.Element | null {
  const card = session.playback.match.value?.card;
  switch (session.dialogs.shown.value) {
    case "brains":
      return <BrainsDialog session={session} />;
    case "challenges":
      return <CoursesDialog session={session} />;
    case "share":
      return <Share session={session} />;
    case "words":
      return card ? <Words card={card} onClose={() => session.dialogs.close()} /> : null;
    default:
      return null;
  }
}
