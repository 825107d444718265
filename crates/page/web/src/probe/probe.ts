import { computed, signal } from "@preact/signals";
import type { ProbeCard } from "../generated/workshop";
import { TICKS_PER_SECOND } from "../net/timeline";
import { IS_SITE } from "../site";

/** What the server said in its welcome. */
export const servesProbe = signal(false);
/** As of the last snapshot. */
export const probeCard = signal<ProbeCard | undefined>();
/** The text that was last sent to be tried on the past. */
export const triedText = signal<string | undefined>();

/** Each of these changes seldom, so a part of the page that reads it is not drawn again for each snapshot. */
export const isGameLive = computed(() => probeCard.value?.is_live === true);
export const isFollowingGame = computed(() => probeCard.value?.is_following === true);
export const caveat = computed(() => probeCard.value?.caveat);

/** Whether the page shows a game in another engine, through its probe. Each frame of that game is a tick. */
export function isProbe(): boolean {
  return !IS_SITE && servesProbe.value;
}

/** At the frame on show, a number may be nobody's. */
export function probedName(agent: number): string {
  return probeCard.value?.names.find(([number]) => number === agent)?.[1] ?? "—";
}

export function ticksASecond(): number {
  return probeCard.value?.frames_a_second ?? TICKS_PER_SECOND;
}
