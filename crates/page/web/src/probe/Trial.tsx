import type { JSX } from "preact";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { WithCode } from "../ui/Prose";
import { probeCard } from "./probe";

/** At which past think the last edit of this side's brain would first have chosen otherwise. */
export function Trial({ session, side }: { session: Session; side: number }): JSX.Element | null {
  const trial = probeCard.value?.trial;
  if (trial?.side !== side) return null;
  const { think } = trial;
  const showThink = (): void => {
    if (!think) return;
    session.focus.watch(think.agent);
    session.workshop.seek(think.tick);
    session.workshop.showTab("Why");
  };
  return (
    <section class="trial" aria-label="The edit on the past">
      <p>
        <WithCode text={trial.text} />
      </p>
      {think && (
        <Button kind="plain" onClick={showThink}>
          Show that think
        </Button>
      )}
    </section>
  );
}
