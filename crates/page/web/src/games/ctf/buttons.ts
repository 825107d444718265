import type { PilotButton } from "../game";

export const BUTTONS: PilotButton[] = [
  { code: "Space", label: "Attack", icon: "sword" },
  { code: "Digit1", label: "Heal", icon: "kit" },
  { code: "Digit2", label: "Power up", icon: "power_up" },
  { code: "KeyG", label: "Drop", icon: "drop" },
];

/** While it is held, a direction turns the fighter on the spot. That matters only with eyes in front. */
export const TURN_BUTTON: PilotButton = { code: "ShiftLeft", label: "Look", icon: "eye" };
