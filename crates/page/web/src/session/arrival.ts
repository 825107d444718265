import type { Lender } from "../brains/lending";
import type { Courses } from "../challenges/courses";
import type { Choices, GameCard } from "../generated/workshop";
import { tokenInAddress } from "../net/connection";
import { isProbe } from "../probe/probe";
import type { Workshop } from "../workshop/workshop";
import { addressAsksForChallenges, forgetFragment, linkInAddress } from "./address";
import { recallChoices, recallShownMatch } from "./choices";
import type { Dialogs } from "./dialogs";
import type { Launcher } from "./launcher";
import type { Membership } from "./membership";
import type { Playback } from "./playback";

interface Parts {
  courses: Courses;
  dialogs: Dialogs;
  launcher: Launcher;
  lender: Lender;
  membership: Membership;
  playback: Playback;
  workshop: Workshop;
}

/** Decides what a new connection shows first, and follows the page's address when that changes. */
export class Arrival {
  constructor(private readonly parts: Parts) {
    addEventListener("hashchange", () => this.followAddress());
  }

  /** After a reload or a lost connection, it is the match that was showing. */
  begin(asked: GameCard | undefined, hasOpening: boolean): void {
    const { launcher, membership, playback } = this.parts;
    const match = playback.match.value;
    const shown = recallShownMatch();
    const earlierCard = launcher.cardOf(shown?.game);
    const earlier = earlierCard && recallChoices(earlierCard);
    // Whatever room the last connection was in, this one is in none.
    membership.receive({ type: "room", room: null });
    const link = linkInAddress();
    if (isProbe()) {
      launcher.openFromCommandLine();
    } else if (membership.invitation()) {
      launcher.acceptInvitation();
    } else if (link) {
      launcher.openLink(link);
    } else if (shown?.scenario) {
      this.resumeScenario(shown.scenario);
    } else if (shown && earlier) {
      launcher.wantsSeat.value = shown.wantsSeat;
      launcher.playAgain(earlier);
      if (!shown.wantsSeat || earlierCard.seats === 0) this.reopenEditor(earlier);
    } else if (hasOpening) {
      launcher.openFromCommandLine();
    } else if (match && launcher.screen.value === "match") {
      launcher.playAgain(match.startable);
    } else if (!match && asked) {
      launcher.play(asked.defaults);
    } else {
      launcher.showTitle();
    }
    this.showChallengesIfAsked();
  }

  private followAddress(): void {
    const { dialogs, launcher, membership } = this.parts;
    const link = linkInAddress();
    if (tokenInAddress()) {
      location.reload();
    } else if (isProbe()) {
      // A probe has no rooms, links or challenges.
      forgetFragment();
    } else if (membership.invitation()) {
      launcher.acceptInvitation();
    } else if (link) {
      dialogs.close();
      launcher.openLink(link);
    } else {
      this.showChallengesIfAsked();
    }
  }

  private showChallengesIfAsked(): void {
    if (!addressAsksForChallenges() || this.parts.membership.room.value || isProbe()) return;
    forgetFragment();
    this.parts.dialogs.open("challenges");
  }

  private async resumeScenario(choices: Choices): Promise<void> {
    const { courses, launcher, lender } = this.parts;
    await courses.fetchServed();
    const isGone = (mind: string): boolean => lender.isKey(mind) && !lender.brainOf(mind);
    if (!courses.has(choices.scenario?.course ?? "") || choices.minds.some(isGone)) {
      launcher.showTitle();
      return;
    }
    launcher.play({ ...choices, minds: lender.atPresent(choices.minds) });
    this.reopenEditor(choices);
  }

  private reopenEditor({ minds }: Choices): void {
    const side = minds.findIndex((mind) => this.parts.lender.brainOf(mind));
    if (side >= 0) this.parts.workshop.showOnNextMatch("Edit", side);
  }
}
