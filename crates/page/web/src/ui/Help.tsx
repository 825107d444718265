import type { JSX } from "preact";
import { isKnown, keyFor } from "../input/layout";
import { SHORTCUTS } from "../input/shortcuts";
import { movementLetters, nameOfKey, steeringKeys } from "../input/steering";
import { isTouch } from "../input/touch";
import type { OpenMatch } from "../session/playback";
import type { Session } from "../session/session";
import { levelLegend } from "../stage/terrain";
import { Modal } from "./Modal";

const FINGERS = [
  { shown: "Tap", label: "Watch somebody" },
  { shown: "Drag", label: "Orbit" },
  { shown: "Two fingers", label: "Pan and zoom" },
];
const STICK = { shown: "Stick", label: "Move the one that you play" };

export function Help({
  session,
  match: { card, game, rules, page },
  onClose,
}: {
  session: Session;
  match: OpenMatch;
  onClose(): void;
}): JSX.Element {
  const steering = steeringKeys(session);
  const name = (key: string): string =>
    key.length === 1 ? keyFor(key.toLowerCase(), steering).toUpperCase() : key;
  const shortcuts = SHORTCUTS.filter(({ applies }) => applies?.(session) !== false).map(
    ({ shown, label }) => ({ shown: shown.map(name).join(" or "), label }),
  );
  const camera = [
    { shown: `Drag, or ${name("q")} and ${name("e")}`, label: "Orbit" },
    { shown: "Right-drag, or arrows", label: "Pan" },
    { shown: `Wheel, or ${name("z")} and ${name("x")}`, label: "Zoom" },
  ];
  const move = {
    shown: `${movementLetters()} or arrows`,
    label: isKnown("KeyW") && isKnown("KeyA") ? "Move" : "Move (placed as on a US keyboard)",
  };
  const buttons = game.buttons?.map((button) => ({ shown: nameOfKey(button), label: button.label }));
  return (
    <Modal title={card.title} onClose={onClose}>
      <Rules rules={rules || card.about} signs={`${game.legend} ${levelLegend(page.terrain)}`} />
      <div class="key-lists">
        {isTouch() && <Keys title="Touch" rows={buttons ? [...FINGERS, STICK] : FINGERS} />}
        <Keys title="Keys" rows={shortcuts} />
        <div>
          <Keys title="Camera" rows={camera} />
          {buttons && <Keys title="Playing an agent" rows={[move, ...buttons]} />}
        </div>
      </div>
      <a href="licenses.txt" target="_blank" rel="noopener">
        Licences of the page's libraries
      </a>
    </Modal>
  );
}

/**
 * Rules of several lines are a list, in which each line may start with its topic and a colon.
 * They take the focus, or the link at the end would scroll the dialog there.
 */
function Rules({ rules, signs }: { rules: string; signs: string }): JSX.Element {
  const lines = rules.trim().split("\n");
  if (lines.length === 1) {
    return (
      <p tabIndex={-1}>
        {rules} {signs}
      </p>
    );
  }
  return (
    <ul class="rule-list" aria-label="Rules of the match" tabIndex={-1}>
      {[...lines, `Signs: ${signs}`].map((line) => {
        const [, topic, text = line] = /^(\w+): (.*)$/.exec(line) ?? [];
        return (
          <li key={line}>
            {topic && <b>{topic}.</b>} {text}
          </li>
        );
      })}
    </ul>
  );
}

function Keys({ title, rows }: { title: string; rows: { shown: string; label: string }[] }): JSX.Element {
  return (
    <table>
      <caption>{title}</caption>
      <tbody>
        {rows.map(({ shown, label }) => (
          <tr key={label}>
            <td>
              <kbd>{shown}</kbd>
            </td>
            <td>{label}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
