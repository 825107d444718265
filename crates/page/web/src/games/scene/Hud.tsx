import type { JSX } from "preact";
import type { Frame, Scene, Score } from "../../generated/sim";
import { TICKS_PER_SECOND } from "../../net/timeline";
import { probeCard } from "../../probe/probe";
import { clock } from "../../ui/clock";

import { cssColour, rounded } from "./text";

const FEED_TICKS = 10 * TICKS_PER_SECOND;

export interface FeedLine {
  id: number;
  tick: number;
  text: string;
  colour: number;
}

interface Props {
  frame: Frame<Scene>;
  /** The name of the mind that plays each side, by the side's name. */
  minds: Map<string, string>;
  feed: FeedLine[];
  /** What the page has to say about the scene, below the game's own lines. */
  notes: string[];
}

/** The scores, the clock, the game's own lines of text, and the latest events. */
export function Hud({ frame: { view, tick, limit }, minds, feed, notes }: Props): JSX.Element {
  const scores = [...view.scores.entries()].map(([place, score]) => (
    <ScoreBox key={place} score={score} mind={minds.get(score.label)} />
  ));
  // The clock stands in the middle, as it does between two teams.
  const half = Math.floor(scores.length / 2);
  const played = probeCard.value?.seconds ?? tick / TICKS_PER_SECOND;
  const seconds = limit === null ? Math.floor(played) : (limit - tick) / TICKS_PER_SECOND;
  const lines = [...view.lines, ...notes];
  const recentEvents = feed.filter((line) => tick - line.tick < FEED_TICKS);
  return (
    <>
      <div class="scene-status">
        <section class="panel" aria-label="Score">
          {scores.slice(0, half)}
          <div>
            <time>{clock(Math.max(0, seconds))}</time>
            <small>{limit === null ? "played" : "left"}</small>
          </div>
          {scores.slice(half)}
        </section>
        {lines.length > 0 && (
          <p class="panel" role="note" dir="auto">
            {lines.join("\n")}
          </p>
        )}
      </div>
      <ol class="feed" aria-label="Events">
        {recentEvents.map(({ id, text, colour }) => (
          <li key={id} class="panel">
            <i class="swatch" style={{ background: cssColour(colour) }} />
            {text}
          </li>
        ))}
      </ol>
    </>
  );
}

function ScoreBox({
  score: { label, value, colour },
  mind,
}: {
  score: Score;
  mind: string | undefined;
}): JSX.Element {
  return (
    <div class="score" style={{ "--team": cssColour(colour) }}>
      <output aria-label={`Score of ${label}`}>{rounded(value)}</output>
      <small title={mind}>
        <bdi>{label}</bdi>
        {mind && `: ${mind}`}
      </small>
    </div>
  );
}
