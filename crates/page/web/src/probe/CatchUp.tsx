import type { JSX } from "preact";
import { Button } from "../ui/Button";
import type { Workshop } from "../workshop/workshop";
import { isFollowingGame, isGameLive } from "./probe";

/** Leads back to the present of a running game, and is lit while the page is there. */
export function CatchUp({ workshop }: { workshop: Workshop }): JSX.Element | null {
  if (!isGameLive.value) return null;
  return (
    <Button
      kind="plain"
      label="Go to the present, and play on"
      isOn={isFollowingGame.value}
      onClick={() => workshop.ask({ type: "catch_up" })}
    >
      Live
    </Button>
  );
}
