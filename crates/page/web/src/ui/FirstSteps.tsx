import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Session } from "../session/session";
import { Button } from "./Button";

/** The title screen's ways to a brain of one's own. */
export function FirstSteps({ session }: { session: Session }): JSX.Element | null {
  const { launcher, authoring } = session;
  const games = launcher.games.value;
  const [picked, setPicked] = useState<string>();
  const card = launcher.cardOf(picked) ?? games[0];
  if (!card) return null;
  const brains = session.library.present();
  const latest = brains.find(
    (brain) => !brain.challenge && brain.versions.length > 1 && launcher.cardOf(brain.game),
  );
  return (
    <div class="first-steps">
      <div class="write">
        <Button icon="pencil" kind="primary" onClick={() => authoring.write(card)}>
          Write a brain
        </Button>
        {games.length > 1 && (
          <select
            aria-label="Game of the new brain"
            value={card.defaults.game}
            onChange={({ currentTarget }) => setPicked(currentTarget.value)}
          >
            {games.map(({ defaults, title }) => (
              <option key={defaults.game} value={defaults.game}>
                for {title}
              </option>
            ))}
          </select>
        )}
      </div>
      {latest && (
        <Button icon="play" kind="plain" onClick={() => authoring.open(latest)}>
          <span class="latest">Go on with {latest.name}</span>
        </Button>
      )}
      <Button icon="flag" kind="plain" onClick={() => session.dialogs.open("challenges")}>
        Challenges
      </Button>
      <Button icon="brains" kind="plain" onClick={() => session.dialogs.open("brains")}>
        Your brains{brains.length > 0 && ` (${brains.length})`}
      </Button>
    </div>
  );
}
