import type { JSX } from "preact";
import type { Kind, Mood } from "../../generated/ctf";
import { Icon } from "../../ui/Icon";

const DOT_EYES = "M8.5 10h.1M15.5 10h.1";
const FACES: Record<Mood, string> = {
  idle: `${DOT_EYES}M9 15.5h6`,
  attacking: "M6.5 8l4 2.5M17.5 8l-4 2.5M8.5 16.5q3.5-3 7 0",
  fleeing: "M6.5 10l3-2M17.5 10l-3-2M12 13.5a2 2.2 0 1 0 .01 0",
  winning: `${DOT_EYES}M7.5 14q4.5 5 9 0`,
  losing: `${DOT_EYES}M8.5 17q3.5-3.5 7 0`,
  dead: "M6.5 8l3.5 3.5m0-3.5l-3.5 3.5M14 8l3.5 3.5m0-3.5L14 11.5M9 16.5h6",
};

export function MoodFace({ mood }: { mood: Mood }): JSX.Element {
  return (
    <svg class={`mood ${mood}`} viewBox="0 0 24 24" role="img" aria-label={mood}>
      <circle cx="12" cy="12" r="11.5" />
      <path d={FACES[mood]} />
    </svg>
  );
}

export function UnknownFace(): JSX.Element {
  return (
    <svg class="mood dead" viewBox="0 0 24 24" role="img" aria-label="unknown">
      <circle cx="12" cy="12" r="11.5" />
      <path d="M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2M12 17.8h.1" />
    </svg>
  );
}

export function HealthBar({ hp, most }: { hp: number; most: number }): JSX.Element {
  return (
    <span class="health" title={`${Math.ceil(hp)} HP`}>
      <span style={{ width: `${(100 * hp) / most}%` }} />
    </span>
  );
}

/** The items held, and then empty slots up to `slots`. */
export function Inventory({ holds, slots }: { holds: Kind[]; slots: number }): JSX.Element {
  const contents = Array.from({ length: Math.max(slots, holds.length) }, (_, slot) => ({
    slot,
    kind: holds[slot],
  }));
  return (
    <span class="inventory">
      {contents.map(({ slot, kind }) => (
        <span key={slot} title={kind}>
          {(kind === "kit" || kind === "power_up") && <Icon name={kind} />}
        </span>
      ))}
    </span>
  );
}
