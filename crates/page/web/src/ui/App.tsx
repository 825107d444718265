import type { JSX } from "preact";
import type { Session } from "../session/session";
import { Drawer } from "../workshop/Drawer";
import { GroundLabels } from "../workshop/GroundLabels";
import { LevelLabels } from "../workshop/LevelLabels";
import { Scrubber } from "../workshop/Scrubber";
import { Leave } from "./Leave";
import { MapQuestion } from "./MapQuestion";
import { MatchScreen } from "./MatchScreen";
import { Notices } from "./Notices";
import { OpenDialog } from "./OpenDialog";
import { TitleScreen } from "./TitleScreen";
import { Trouble } from "./Trouble";

export function App({ session }: { session: Session }): JSX.Element {
  return (
    <>
      {session.workshop.isOpen.value && <LevelLabels session={session} />}
      <WorldTags session={session} />
      {session.workshop.isOpen.value && <GroundLabels session={session} />}
      {session.launcher.screen.value === "title" ? (
        <TitleScreen session={session} />
      ) : (
        <MatchScreen session={session} />
      )}
      {session.workshop.isOpen.value && (
        <>
          <Scrubber session={session} />
          <Drawer session={session} />
        </>
      )}
      <OpenDialog session={session} />
      <MapQuestion session={session} />
      {session.isLeaving.value && <Leave session={session} />}
      <Notices session={session} />
      <Trouble session={session} />
    </>
  );
}

function WorldTags({ session }: { session: Session }): JSX.Element {
  const frame = session.playback.frame.value;
  return (
    <div class="world-tags" aria-hidden="true">
      {frame && session.playback.match.value?.page.tags(frame)}
    </div>
  );
}
