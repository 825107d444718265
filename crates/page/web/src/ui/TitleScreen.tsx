import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { pageOf } from "../games/registry";
import type { GameCard } from "../generated/workshop";
import { isForThePage } from "../input/shortcuts";
import { isTouch } from "../input/touch";
import type { Session } from "../session/session";
import { IS_SITE } from "../site";
import { Button } from "./Button";
import { FirstSteps } from "./FirstSteps";
import { Friends } from "./Friends";
import logo from "./logo.svg";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** Keys that people press for the browser's sake. */
const NOT_ANY_KEY = /^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Escape|F\d+)$/;

function promptFor(games: number): string {
  if (games === 0) return IS_SITE ? "Loading the games…" : "Connecting…";
  if (games === 1) return isTouch() ? "Tap the card to start" : "Press any key to start";
  return isTouch() ? "Pick a card" : "Press any key, or pick a card";
}

/** The games as cards, over a live match of the highlighted one. */
export function TitleScreen({ session }: { session: Session }): JSX.Element {
  const games = session.launcher.games.value;
  const [highlighted, setHighlighted] = useState(() => {
    const gameOnShow = session.playback.match.peek()?.choices.game;
    const index = games.findIndex((card) => card.defaults.game === gameOnShow);
    return Math.max(0, index);
  });
  const highlight = (index: number): void => {
    if (index !== highlighted) session.launcher.showTitle(games[index]);
    setHighlighted(index);
  };

  const shared = games.find((card) => card.seats > 0);
  const { dialogCode } = session.membership;

  // A plain effect waits for the next frame, and a key pressed before that would be lost.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const card = games[highlighted];
      const step = STEPS[event.key];
      if (!card || !isForThePage(event) || NOT_ANY_KEY.test(event.key)) return;
      event.preventDefault();
      if (step && games.length > 1) highlight((highlighted + step + games.length) % games.length);
      else session.launcher.playGame(card);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <main class="title-screen">
      <header>
        <h1>
          <img src={logo} alt="" />
          Hivestate
        </h1>
        <p>Write a mind. Watch it think. Pit it against others.</p>
      </header>
      <FirstSteps session={session} />
      <div class="cards">
        {games.map((card, index) => (
          <button
            type="button"
            key={card.defaults.game}
            class="card panel"
            aria-current={index === highlighted}
            onFocus={() => highlight(index)}
            onPointerMove={() => highlight(index)}
            onClick={() => session.launcher.playGame(card)}
          >
            {pageOf(card).Art()}
            <strong>{card.title}</strong>
            <span>{card.about || "Watch its agents play, see why they act, and edit their brains."}</span>
          </button>
        ))}
      </div>
      <div class="more-ways">
        {games.map((card) => (
          <FeaturedPreset key={card.defaults.game} session={session} card={card} />
        ))}
        {shared && (
          <Button
            icon="pilot"
            kind="plain"
            onClick={() => {
              dialogCode.value = "";
            }}
          >
            Host or join a room of {shared.title}
          </Button>
        )}
      </div>
      {shared && dialogCode.value !== undefined && <Friends membership={session.membership} card={shared} />}
      <p class="prompt">{promptFor(games.length)}</p>
    </main>
  );
}

function FeaturedPreset({ session, card }: { session: Session; card: GameCard }): JSX.Element | null {
  const { featured } = pageOf(card);
  if (!featured || card.presets.every(({ name }) => name !== featured.preset)) return null;
  return (
    <Button icon="locked" kind="plain" onClick={() => session.launcher.playPreset(card, featured.preset)}>
      {featured.label}
    </Button>
  );
}
