import type { JSX } from "preact";
import type { GamePage } from "../games/game";
import type { GameCard } from "../generated/protocol";
import { SHORTCUTS } from "../input/shortcuts";
import { isTouch } from "../input/touch";
import type { Session } from "../session";
import { Modal } from "./Modal";

const CAMERA = [
  { shown: "Drag, or Q and E", label: "Orbit" },
  { shown: "Right-drag, or arrows", label: "Pan" },
  { shown: "Wheel, or Z and X", label: "Zoom" },
];
const FINGERS = [
  { shown: "Tap", label: "Watch somebody" },
  { shown: "Drag", label: "Orbit" },
  { shown: "Two fingers", label: "Pan and zoom" },
];
const STICK = { shown: "Stick", label: "Move the one that you play" };

export function Help({
  session,
  card,
  game,
  onClose,
}: {
  session: Session;
  card: GameCard;
  game: GamePage;
  onClose(): void;
}): JSX.Element {
  const playing = game.buttons.map(({ key, label }) => ({ shown: key, label }));
  return (
    <Modal title={card.title} onClose={onClose}>
      {/* It takes the focus, or the link at the end would scroll the dialog there. */}
      <p tabIndex={-1}>{game.rules}</p>
      <div class="key-lists">
        {isTouch() && <Keys title="Touch" rows={playing.length > 0 ? [...FINGERS, STICK] : FINGERS} />}
        <Keys title="Keys" rows={SHORTCUTS.filter(({ applies }) => applies?.(session) !== false)} />
        <div>
          <Keys title="Camera" rows={CAMERA} />
          {playing.length > 0 && (
            <Keys title="Playing an agent" rows={[{ shown: "WASD or arrows", label: "Move" }, ...playing]} />
          )}
        </div>
      </div>
      <a href="/licenses.txt" target="_blank" rel="noopener">
        Licences of the page's libraries
      </a>
    </Modal>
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
