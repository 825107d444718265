import { batch } from "@preact/signals";
import type { Vector3 } from "three";
import { TICKS_PER_SECOND } from "../net/timeline";
import { ticksASecond } from "../probe/probe";
import type { Message } from "../stage/message-arcs";
import type { Session } from "./session";

/** Moves the picture on by this much real time. */
export function drawMatch(session: Session, seconds: number): void {
  const { stage, workshop, playback, focus, viewpoint } = session;
  const match = playback.match.value;
  const speed = playback.speed.value;
  const pace = playback.paused.value ? 0 : speed * (ticksASecond() / TICKS_PER_SECOND);
  const moment = playback.timeline.advance(seconds, pace);
  if (!match || !moment) return;
  const { watched, piloted } = moment.before;
  const isOnTitle = session.launcher.screen.value === "title";
  session.sound.isHushed = isOnTitle || speed > 4;
  batch(() => {
    playback.frame.value = moment.before;
    viewpoint.update();
    match.page.draw(moment, seconds);
    for (const event of playback.timeline.takeDue()) {
      const isFresh = moment.tick - event.tick < TICKS_PER_SECOND * Math.max(1, speed / 2);
      if (event.kind !== "message") match.page.show(event, isFresh);
      else if (isFresh && !viewpoint.isSecret((event as Message).agent)) match.arcs.launch(event as Message);
    }
  });
  match.arcs.update(seconds);
  const studied = piloted === null || workshop.isOpen.value ? watched : null;
  const headOf = (agent: number | null | undefined): Vector3 | undefined => match.page.heads[agent ?? -1];
  stage.spotlight.show(headOf(studied?.agent ?? piloted), studied?.insight, match.page.unit);
  const isFollowing = focus.following.value || focus.isPlaying;
  stage.camera.follow(isFollowing ? headOf(piloted ?? watched?.agent) : undefined);
  stage.workshopOverlay.root.visible = workshop.isOpen.value;
  // Its lines would only puzzle somebody who is writing a brain, or learning to.
  const isWriting = match.choices.scenario !== undefined || ["Edit", "Test"].includes(workshop.tab.value);
  stage.workshopOverlay.mesh.visible = !isWriting;
  stage.workshopOverlay.ghosts.visible = viewpoint.side.value === null;
  workshop.requestTimeline();
  stage.camera.isTouring = isOnTitle;
}
