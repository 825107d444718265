import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  icon?: IconName;
  /** For a button with no text, or whose text does not say what it does. */
  label?: string;
  isOn?: boolean;
  isDisabled?: boolean;
  kind?: "primary" | "plain" | "wide-only" | "mouse-only" | "outside-workshop";
  onClick(): void;
  children?: ComponentChildren;
}

export function Button({ icon, label, isOn, isDisabled, kind, onClick, children }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      aria-label={label}
      title={label}
      aria-pressed={isOn}
      disabled={isDisabled}
      onMouseDown={keepFocusAway}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A clicked button must not take the focus, or Space would press it again and not pause or attack. */
export function keepFocusAway(event: Event): void {
  event.preventDefault();
}
