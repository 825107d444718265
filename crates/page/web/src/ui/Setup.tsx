import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { pickFiles, pickFolder } from "../files";
import type { Choices, GameCard, Offer } from "../generated/workshop";
import { isTouch } from "../input/touch";
import { programName } from "../program-name";
import { withPreset } from "../session/choices";
import type { Session } from "../session/session";
import { IS_SITE } from "../site";
import { Button } from "./Button";
import { Modal } from "./Modal";

const NO_PRESET: Offer = { name: "standard", about: "The default settings." };

const PLAYERS: Offer[] = [
  { name: "you", about: "You play." },
  { name: "a mind", about: "You watch." },
];

interface Props {
  session: Session;
  card: GameCard;
  start: Choices;
  onClose(): void;
}

/** Picks minds, level, seed and settings. It stays open until the server accepts them. */
export function Setup({ session, card, start, onClose }: Props): JSX.Element {
  const match = session.playback.match.value;
  const [opened] = useState(match);
  const [choices, setChoices] = useState(start);
  const [settings, setSettings] = useState(start.settings.join(" "));
  useEffect(() => {
    if (match !== opened) onClose();
  }, [match, opened, onClose]);
  const { maps, membership } = session;
  const hasLevels = start.level !== null;
  useLayoutEffect(() => {
    if (!hasLevels) return;
    maps.onOffer = (level) => setChoices((earlier) => ({ ...earlier, level }));
    return () => {
      maps.onOffer = undefined;
    };
  }, [maps, hasLevels]);
  const submit = (event: Event): void => {
    event.preventDefault();
    const pairs = settings.replace(/\s*=\s*/g, "=").split(/\s+/);
    session.launcher.choose({ ...choices, settings: pairs.filter((pair) => pair !== "") });
  };
  const close = (): void => {
    session.launcher.trouble.value = undefined;
    onClose();
  };

  return (
    <Modal title="Choose the match" onClose={close}>
      {!membership.isHost && <p>Only the host can change the match.</p>}
      <form onSubmit={submit}>
        <fieldset class="setup" disabled={!membership.isHost}>
          {card.presets.length > 0 && (
            <Picker
              label="Preset"
              offers={[NO_PRESET, ...card.presets]}
              value={choices.preset ?? NO_PRESET.name}
              onPick={(name) => setChoices(withPreset(choices, name === NO_PRESET.name ? null : name, card))}
            />
          )}
          {card.sides.map(([side, minds], index) => (
            <Picker
              key={side}
              label={`Mind of ${side}`}
              offers={minds}
              own={membership.room.value ? [] : session.lender.offers(choices.game, choices.minds[index])}
              value={choices.minds[index]}
              onPick={(mind) => setChoices({ ...choices, minds: choices.minds.with(index, mind) })}
            />
          ))}
          {IS_SITE && (
            <small>A bot, which is a mind in Python or another language, needs the installed program.</small>
          )}
          {hasLevels && (
            <>
              <Picker
                label="Level"
                offers={levelsOnOffer(card, [...maps.kept.value.map(({ name }) => name), start.level])}
                value={choices.level ?? undefined}
                onPick={(level) => setChoices({ ...choices, level })}
              />
              <div class="actions">
                <Button
                  icon="open"
                  kind="plain"
                  onClick={() => pickFiles((files) => session.opener.open(files))}
                >
                  Open a map, with its tilesets
                </Button>
                {!isTouch() && (
                  <Button
                    icon="open"
                    kind="plain"
                    onClick={() => pickFolder((files) => session.opener.open(files))}
                  >
                    Open a folder
                  </Button>
                )}
              </div>
            </>
          )}
          <label>
            Seed
            <input
              inputMode="numeric"
              maxLength={20}
              placeholder="A new one"
              value={choices.seed}
              onInput={({ currentTarget }) => setChoices({ ...choices, seed: currentTarget.value })}
            />
          </label>
          <label>
            Settings
            <input
              maxLength={2000}
              placeholder="KEY=VALUE KEY=VALUE"
              value={settings}
              onInput={({ currentTarget }) => setSettings(currentTarget.value)}
            />
            <small>
              {IS_SITE ? (
                "Reference, under the editor of your own brains,"
              ) : (
                <code>
                  {programName.value} reference {choices.game}
                </code>
              )}{" "}
              lists them.
            </small>
          </label>
          {card.seats > 0 && !session.membership.room.value && (
            <Picker
              label="Player"
              offers={PLAYERS}
              value={session.launcher.wantsSeat.value ? "you" : "a mind"}
              onPick={(name) => {
                session.launcher.wantsSeat.value = name === "you";
              }}
            />
          )}
          <div class="submit">
            {session.launcher.trouble.value && !maps.question.value && (
              <pre role="alert">{session.launcher.trouble.value}</pre>
            )}
            {session.link.lostAt.value === undefined ? (
              <button type="submit" class="button primary">
                {session.membership.room.value?.is_in_lobby ? "Done" : "Start"}
              </button>
            ) : (
              <Button kind="primary" onClick={() => session.reconnect()}>
                Connection lost: try again
              </Button>
            )}
          </div>
        </fieldset>
      </form>
    </Modal>
  );
}

/** The game's levels, and then those that were dropped on a page. */
function levelsOnOffer(card: GameCard, dropped: (string | null)[]): Offer[] {
  const offers = [...card.levels];
  for (const name of dropped) {
    if (name !== null && offers.every((offer) => offer.name !== name)) {
      offers.push({ name, about: "A file that was opened in the page." });
    }
  }
  return offers;
}

interface PickerProps {
  label: string;
  offers: Offer[];
  /** The person's own brains. */
  own?: (Offer & { label: string })[];
  value: string | undefined;
  onPick(name: string): void;
}

function Picker({ label, offers, own = [], value, onPick }: PickerProps): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
        {offers.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
        {own.length > 0 && (
          <optgroup label="Your brains">
            {own.map((brain) => (
              <option key={brain.name} value={brain.name}>
                {brain.label}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <small>{[...offers, ...own].find(({ name }) => name === value)?.about}</small>
    </label>
  );
}
