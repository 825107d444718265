/** What follows the `#` of a link to a moment, even one that has been cut short. A room's code has no digit. */
export function linkInAddress(): string | undefined {
  return /^#(m\d.*)$/.exec(location.hash)?.[1];
}

/** A teacher can send students straight to the list of challenges. */
export function addressAsksForChallenges(): boolean {
  return location.hash === "#challenges";
}

export function forgetFragment(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

/** This page's address, with a fragment in place of whatever else it was given. */
export function addressWith(fragment: string): string {
  return `${location.origin}${location.pathname}#${fragment}`;
}
