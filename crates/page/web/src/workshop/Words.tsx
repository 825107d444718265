import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameCard, WordKind } from "../generated/workshop";
import { Modal } from "../ui/Modal";
import { WithCode } from "../ui/Prose";

const HEADINGS: [WordKind, string][] = [
  ["sense", "What an agent senses"],
  ["field", "What it knows of a thing, after a dot"],
  ["action", "What it can do"],
  ["message", "What it can tell its team"],
  ["event", "What it can react to, after “on”"],
  ["query", "Picking from a list"],
  ["function", "Functions"],
  ["statement", "The language"],
  ["setting", "Settings, after “settings.”"],
];

/** All that a brain can sense and do in a game, for somebody who has no manual at hand. */
export function Words({ card, onClose }: { card: GameCard; onClose(): void }): JSX.Element {
  const [sought, setSought] = useState("");
  const wanted = sought.trim().toLowerCase();
  const found = card.words.filter(({ name, about }) => `${name} ${about}`.toLowerCase().includes(wanted));
  return (
    <Modal title={`Reference for ${card.title}`} onClose={onClose}>
      <div class="listing words">
        <input
          type="search"
          aria-label="Search the words"
          placeholder="Search"
          value={sought}
          onInput={({ currentTarget }) => setSought(currentTarget.value)}
        />
        {found.length === 0 && <p class="aside">No word has that in it.</p>}
        {HEADINGS.map(([kind, heading]) => {
          const words = found.filter((word) => word.kind === kind);
          if (words.length === 0) return null;
          return (
            <section key={kind} aria-label={heading}>
              <h3>{heading}</h3>
              {words.map(({ name, detail, about }) => (
                <p key={`${name} ${detail}`}>
                  <code class="word">{name}</code> <small>{detail}</small> <WithCode text={about} />
                </p>
              ))}
            </section>
          );
        })}
      </div>
    </Modal>
  );
}
