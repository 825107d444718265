import { batch } from "@preact/signals";
import type { Vector3 } from "three";
import type { GamePage, MatchPage } from "./games/game";
import type { Choices, GameCard } from "./generated/protocol";
import { TICKS_PER_SECOND, type Timed, type Timeline } from "./net/timeline";
import type { Session } from "./session";
import type { MessageArcs } from "./stage/message-arcs";

/** The match on show. */
export interface OpenMatch {
  choices: Choices;
  /** The same, but for a recording, whose files may not be on offer here. */
  startable: Choices;
  isRecording: boolean;
  /** How it is played with its settings, in a few sentences. */
  rules: string | null;
  jumps: number | undefined;
  card: GameCard;
  game: GamePage;
  page: MatchPage<unknown, Timed>;
  timeline: Timeline;
  arcs: MessageArcs;
}

/** Moves the picture on by this much real time. */
export function drawMatch(session: Session, seconds: number): void {
  const { stage, workshop } = session;
  const match = session.match.value;
  const speed = session.speed.value;
  const moment = match?.timeline.advance(seconds, session.paused.value ? 0 : speed);
  if (!match || !moment) return;
  const { watched, piloted } = moment.before;
  const isOnTitle = session.screen.value === "title";
  session.sound.isHushed = isOnTitle || speed > 4;
  batch(() => {
    match.page.draw(moment, seconds);
    for (const event of match.timeline.takeDue()) {
      const isFresh = moment.tick - event.tick < TICKS_PER_SECOND * Math.max(1, speed / 2);
      if (event.kind !== "message") match.page.show(event, isFresh);
      else if (isFresh) match.arcs.launch(event);
    }
    session.frame.value = moment.before;
  });
  match.arcs.update(seconds);
  const studied = piloted === null || workshop.isOpen.value ? watched : null;
  const headOf = (agent: number | null | undefined): Vector3 | undefined => match.page.heads[agent ?? -1];
  stage.spotlight.show(headOf(studied?.agent ?? piloted), studied?.insight, match.page.unit);
  const isFollowing = session.following.value || session.isPlaying;
  stage.camera.follow(isFollowing ? headOf(piloted ?? watched?.agent) : undefined);
  stage.workshopOverlay.root.visible = workshop.isOpen.value;
  workshop.requestTimeline();
  stage.camera.isTouring = isOnTitle;
}
