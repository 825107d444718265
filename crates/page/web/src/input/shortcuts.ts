import { isProbe } from "../probe/probe";
import type { Session } from "../session/session";

export type Dialog = "help" | "setup";

export interface Shortcut {
  /** As `KeyboardEvent.key` has them, in lower case. */
  keys: string[];
  shown: string[];
  label: string;
  /** Whether it means anything in this game. Most always do. */
  applies?(session: Session): boolean;
  run(session: Session, open: (dialog: Dialog) => void): void;
}

const isAlone = (session: Session): boolean => session.membership.room.value === null;
const isWatching = (session: Session): boolean => !session.focus.isPlaying;
const mayRestart = (session: Session): boolean => session.launcher.mayRestartByKey && !isProbe();

/** The keys of every game. The help lists them from here. */
export const SHORTCUTS: Shortcut[] = [
  { keys: ["p"], shown: ["P"], label: "Pause or play", run: (session) => session.playback.togglePause() },
  {
    keys: [" "],
    shown: ["Space"],
    label: "The same",
    applies: isWatching,
    run: (session) => session.playback.togglePause(),
  },
  { keys: ["."], shown: ["."], label: "Step one tick", run: (session) => session.playback.step() },
  {
    keys: [","],
    shown: [","],
    label: "Step one tick back",
    applies: isAlone,
    run: (session) => session.workshop.stepBack(),
  },
  {
    keys: ["i"],
    shown: ["I"],
    label: "The workshop: inspect, rewind, edit",
    applies: isAlone,
    run: (session) => session.workshop.toggle(),
  },
  { keys: ["-", "_"], shown: ["−"], label: "Slower", run: (session) => session.playback.changeSpeed(-1) },
  { keys: ["+", "="], shown: ["+"], label: "Faster", run: (session) => session.playback.changeSpeed(1) },
  {
    keys: ["r"],
    shown: ["R"],
    label: "Restart",
    applies: mayRestart,
    run: (session) => session.launcher.restart(),
  },
  {
    keys: ["n"],
    shown: ["N"],
    label: "Restart with a new seed",
    applies: mayRestart,
    run: (session) => session.launcher.restart({ seed: "" }),
  },
  {
    keys: ["o"],
    shown: ["O"],
    label: "Choose the match",
    applies: () => !isProbe(),
    run: (_, open) => open("setup"),
  },
  {
    keys: ["]", "l"],
    shown: ["]", "L"],
    label: "Watch the next agent",
    applies: isWatching,
    run: (session) => session.focus.watchAnother(1),
  },
  {
    keys: ["[", "j"],
    shown: ["[", "J"],
    label: "Watch the previous agent",
    applies: isWatching,
    run: (session) => session.focus.watchAnother(-1),
  },
  {
    keys: ["f"],
    shown: ["F"],
    label: "Follow the watched agent",
    applies: isWatching,
    run: (session) => session.focus.toggleFollow(),
  },
  {
    keys: ["t"],
    shown: ["T"],
    label: "Take it over, or hand it back",
    applies: (session) => session.focus.canTakeOver,
    run: (session) => session.focus.togglePilot(),
  },
  {
    keys: ["g"],
    shown: ["G"],
    label: "Click the ground, somewhere in view",
    applies: (session) => session.playback.match.peek()?.card.takes_clicks === true,
    run: (session) =>
      session.clickGround([
        session.stage.host.clientWidth * (0.25 + Math.random() / 2),
        session.stage.host.clientHeight * (0.3 + Math.random() * 0.4),
      ]),
  },
  {
    keys: ["v"],
    shown: ["V"],
    label: "See everything, or one team's view",
    applies: (session) => session.viewpoint.sideNames.length > 0,
    run: (session) => session.viewpoint.chooseNext(),
  },
  { keys: ["c"], shown: ["C"], label: "Reset the camera", run: (session) => session.resetCamera() },
  { keys: ["m"], shown: ["M"], label: "Sound on or off", run: (session) => session.sound.toggle() },
  { keys: ["?", "h"], shown: ["?", "H"], label: "This help", run: (_, open) => open("help") },
  {
    keys: ["escape"],
    shown: ["Esc"],
    label: "Let go, then back to the title",
    applies: (session) => !(session.focus.isPlaying && session.membership.room.value),
    run: (session) => session.backOut(),
  },
];

/** Whether a key is the page's to act on, and not meant for a dialog, the browser or a focused button. */
export function isForThePage(event: KeyboardEvent): boolean {
  const isCommand = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return !isCommand && !hasDialog();
  const pressesButton = [" ", "Enter"].includes(event.key) && target.matches("button, summary, a");
  const takesKey =
    target instanceof HTMLInputElement && (target.type !== "range" || event.key.startsWith("Arrow"));
  const isTyping = takesKey || target.matches("select, textarea") || target.isContentEditable;
  return !isCommand && !isTyping && !pressesButton && !hasDialog();
}

function hasDialog(): boolean {
  return document.querySelector("dialog[open]") !== null;
}
