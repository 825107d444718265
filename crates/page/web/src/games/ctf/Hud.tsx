import type { JSX } from "preact";
import type { CtfScenery, CtfView, FighterView, Team } from "../../generated/ctf";
import type { Frame } from "../../generated/sim";
import { isTouch } from "../../input/touch";
import { TICKS_PER_SECOND } from "../../net/timeline";
import { briefly } from "../../state-label";
import { keepFocusAway } from "../../ui/Button";
import { clock } from "../../ui/clock";
import { Icon } from "../../ui/Icon";
import type { MatchContext } from "../game";
import { HealthBar, Inventory, MoodFace, UnknownFace } from "./Badges";
import { type FeedLine, fighterName } from "./event-feed";
import { Alarms, KnowledgePanel } from "./league/Panels";
import type { Perspective } from "./perspective";
import { TEAM_NAMES, TEAMS } from "./teams";

const MOST_LISTED = 6;
const FEED_TICKS = 12 * TICKS_PER_SECOND;

interface Props {
  context: MatchContext;
  scenery: CtfScenery;
  frame: Frame<CtfView>;
  perspective: Perspective;
}

export function Hud({ feed, ...props }: Props & { feed: FeedLine[] }): JSX.Element {
  const { scenery, frame, perspective } = props;
  const { league } = frame.view;
  return (
    <>
      <Scoreboard {...props} />
      {scenery.league && league && (
        <Alarms scenery={scenery.league} league={league} perspective={perspective} />
      )}
      {TEAMS.map((team) => (
        <Roster key={team} team={team} {...props} />
      ))}
      <ol class={league ? "feed short" : "feed"} aria-label="Events">
        {feed
          .filter(({ tick }) => frame.tick - tick < FEED_TICKS)
          .map(({ id, team, icon, text }) => (
            <li key={id} class={`panel ${team}`}>
              <Icon name={icon} />
              {text}
            </li>
          ))}
      </ol>
    </>
  );
}

/** What to write over a fighter's head. */
export function stateOf(frame: Frame<CtfView>, agent: number, fighter: FighterView): string {
  if (fighter.respawn !== null) return `back in ${Math.ceil(fighter.respawn)}`;
  if (frame.piloted === agent) return "you";
  return frame.states[agent] ?? (frame.watched?.agent === agent ? frame.watched.state : "");
}

function whereFlagIs(isHome: boolean, carrier: number | null, isKnown: boolean): string {
  if (isHome) return "home";
  if (!isKnown) return "away";
  return carrier === null ? "on the ground" : "carried";
}

function Scoreboard({ scenery, frame: { tick, limit }, perspective }: Props): JSX.Element {
  const { view } = perspective;
  const secondsLeft = Math.min(view.seconds_left, ((limit ?? Infinity) - tick) / TICKS_PER_SECOND);
  const [red, blue] = view.flags.map(({ team, home, carrier }) => (
    <div key={team} class={`side ${team}`}>
      <span
        class={`flag-status ${home ? "" : "away"}`}
        title={`The ${team} flag is ${whereFlagIs(home, carrier, perspective.knowsFlag(team))}`}
      >
        <Icon name="flag" />
      </span>
      <output aria-label={`${TEAM_NAMES[team]} score`}>{view.outcome.score[team]}</output>
    </div>
  ));
  return (
    <section class="scoreboard panel" aria-label="Score">
      {red}
      <div class="clock">
        <time>{clock(secondsLeft)}</time>
        <small>
          {scenery.captures_to_win === null ? "hold the flag" : `first to ${scenery.captures_to_win}`}
        </small>
      </div>
      {blue}
    </section>
  );
}

function Roster({ team, ...props }: Props & { team: Team }): JSX.Element {
  const { context, scenery, frame, perspective } = props;
  const members = [...frame.view.fighters.entries()].filter(([, fighter]) => fighter.team === team);
  const { league } = frame.view;
  const isTall = isTouch() || members.length > 3 || league !== undefined;
  const mind = context.mindNames[TEAMS.indexOf(team)];
  return (
    <section class={`roster panel ${team} ${isTall ? "tall" : ""}`} aria-label={`${TEAM_NAMES[team]} team`}>
      <h3>
        {TEAM_NAMES[team]} <code title={mind}>{mind}</code>
      </h3>
      {members.slice(0, MOST_LISTED).map(([agent, fighter]) => {
        const Row = perspective.showsMindOf(team) ? Member : Enemy;
        return <Row key={agent} {...props} agent={agent} fighter={fighter} />;
      })}
      {members.length > MOST_LISTED && <small>and {members.length - MOST_LISTED} more</small>}
      {scenery.league && league && (
        <KnowledgePanel scenery={scenery.league} league={league} perspective={perspective} team={team} />
      )}
    </section>
  );
}

type RowProps = Props & { agent: number; fighter: FighterView };

function Member({ context, scenery, frame, agent, fighter }: RowProps): JSX.Element {
  return (
    <button
      type="button"
      aria-label={fighterName(fighter)}
      aria-pressed={frame.watched?.agent === agent}
      onMouseDown={keepFocusAway}
      onClick={() => context.watch(frame.watched?.agent === agent ? null : agent)}
    >
      <MoodFace mood={fighter.mood} />
      <span class="who">
        <b>{fighter.number}</b>
        <code>{briefly(stateOf(frame, agent, fighter))}</code>
        {frame.view.flags.some(({ carrier }) => carrier === agent) && <Icon name="flag" />}
        {fighter.leads && <Icon name="crown" />}
      </span>
      <HealthBar hp={fighter.hp} most={scenery.max_hp} />
      <Inventory holds={fighter.holds} slots={Math.min(scenery.slots, 4)} />
    </button>
  );
}

/** A fighter as the other team knows it. */
function Enemy({ scenery, frame, perspective, agent, fighter }: RowProps): JSX.Element {
  const isSeen = perspective.seesFighter(agent);
  const hasFlag = frame.view.flags.some(({ carrier }) => carrier === agent);
  return (
    <button
      type="button"
      class={isSeen ? "" : "unseen"}
      aria-label={fighterName(fighter)}
      aria-pressed={false}
      disabled
    >
      {isSeen ? <MoodFace mood={fighter.mood} /> : <UnknownFace />}
      <span class="who">
        <b>{fighter.number}</b>
        <code>{isSeen ? "in sight" : "out of sight"}</code>
        {isSeen && hasFlag && <Icon name="flag" />}
      </span>
      {isSeen ? <HealthBar hp={fighter.hp} most={scenery.max_hp} /> : <span class="health" />}
      <Inventory holds={[]} slots={Math.min(scenery.slots, 4)} />
    </button>
  );
}
