import type { PilotButton } from "../games/game";
import type { Session } from "../session/session";
import { characterAt } from "./layout";

/** These keys go by their places, so that they lie in the same way on any keyboard. */
export const DIRECTIONS = {
  up: ["KeyW", "ArrowUp"],
  left: ["KeyA", "ArrowLeft"],
  down: ["KeyS", "ArrowDown"],
  right: ["KeyD", "ArrowRight"],
};

export const DIRECTION_KEYS = Object.values(DIRECTIONS).flat();

/** The keys that go to the agent that a person plays, before any shortcut can have them. */
export function steeringKeys(session: Session): string[] {
  const frame = session.playback.frame.peek();
  if (frame?.piloted == null || frame.over) return [];
  const buttons = session.playback.match.peek()?.game.buttons ?? [];
  return [...DIRECTION_KEYS, ...buttons.map(({ code }) => code)];
}

/** `WASD`, or whatever this keyboard has in their places. */
export function movementLetters(): string {
  const letters = DIRECTION_KEYS.filter((code) => code.startsWith("Key")).map(characterAt);
  return letters.join("").toUpperCase();
}

export function nameOfKey({ code }: PilotButton): string {
  return code.startsWith("Key") ? characterAt(code).toUpperCase() : code.replace(/Digit|Left/, "");
}
