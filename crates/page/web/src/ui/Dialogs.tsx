import type { JSX } from "preact";
import { BrainsDialog } from "../brains/BrainsDialog";
import { CoursesDialog } from "../challenges/CoursesDialog";
import type { Session } from "../session/session";
import { Words } from "../workshop/Words";
import { Share } from "./Share";

/** The dialogs that can be over the title screen as well as over a match. */
export function Dialogs({ session }: { session: Session }): JSX.Element | null {
  const card = session.playback.match.value?.card;
  switch (session.dialog.value) {
    case "brains":
      return <BrainsDialog session={session} />;
    case "challenges":
      return <CoursesDialog session={session} />;
    case "share":
      return <Share session={session} />;
    case "words":
      return card ? <Words card={card} onClose={() => session.closeDialog()} /> : null;
    default:
      return null;
  }
}
