import type { JSX } from "preact";
import type { LeagueScenery, LeagueView, Team } from "../../../generated/ctf";
import { Icon } from "../../../ui/Icon";
import { fighterName } from "../event-feed";
import type { Perspective } from "../perspective";
import { enemyOf, sideOf, TEAM_NAMES, TEAMS } from "../teams";
import { keepingNamesWhole } from "./captions";

interface Props {
  scenery: LeagueScenery;
  league: LeagueView;
  perspective: Perspective;
}

/** What a team has found out about the enemy's flag, and who of it is waiting. */
export function KnowledgePanel({
  scenery,
  league,
  perspective,
  team,
}: Props & { team: Team }): JSX.Element | null {
  const { summary, theft, overlooks_theft, wait, empty_stands, knows_stand, knows_plate, tie_break } =
    league.knowledge[sideOf(team)];
  if (summary === null && !scenery.quiet_thefts) return null;
  const label = `What ${TEAM_NAMES[team]} knows`;
  if (!perspective.showsMindOf(team)) {
    return (
      <section class="knowledge secret" aria-label={label}>
        <p>
          {TEAM_NAMES[enemyOf(team)]} cannot tell what {TEAM_NAMES[team]} knows
        </p>
      </section>
    );
  }
  const enemySide = sideOf(enemyOf(team));
  const hideout = league.hideouts[enemySide];
  const statusOf = (stand: number): string => {
    if (knows_stand) return stand === hideout.stand ? "found" : "ruled-out";
    return empty_stands[stand] ? "ruled-out" : "";
  };
  return (
    <section class="knowledge" aria-label={label}>
      {/* The sentence below says the same. */}
      <div class={`clues ${enemyOf(team)}`} aria-hidden="true">
        {scenery.stands[enemySide].map(({ name }, stand) => (
          <span key={name} class={`stand-clue ${statusOf(stand)}`}>
            {name}
          </span>
        ))}
        {hideout.plate !== null && (
          <span class={`plate-clue ${knows_plate ? "found" : ""}`}>
            <Icon name={hideout.is_caged ? "locked" : "unlocked"} />
            {knows_plate ? scenery.plates[enemySide][hideout.plate]?.name : "?"}
          </span>
        )}
      </div>
      {summary && <p>{keepingNamesWhole(summary)}</p>}
      {theft && !(overlooks_theft && perspective.team === team) && <p class="theft">{theft}</p>}
      {tie_break && <p>{tie_break}</p>}
      {wait && (
        <p class="waiting">
          {keepingNamesWhole(`${fighterName(perspective.view.fighters[wait.agent])} ${wait.caption}`)}
        </p>
      )}
    </section>
  );
}

/** Everybody hears an alarm, but only the raiders know who set it off, and where. */
export function Alarms({ scenery, league, perspective }: Props): JSX.Element {
  return (
    <div class="alarms" role="status">
      {TEAMS.map((owner) => {
        const { alarm, stand } = league.hideouts[sideOf(owner)];
        if (!alarm) return null;
        const raider = fighterName(perspective.view.fighters[alarm.agent]);
        const plate = scenery.plates[sideOf(owner)][alarm.plate]?.name;
        const cause = perspective.showsMindOf(enemyOf(owner))
          ? `${raider} stood on plate ${plate}, a wrong one.`
          : "A raider stood on a wrong plate.";
        const effect =
          stand === null ? `The ${owner} cage has a new letter.` : `The ${owner} flag has moved.`;
        return (
          <p key={owner} class="panel">
            <Icon name="alarm" />
            <span>
              <b>Alarm!</b> {cause} {effect}
            </span>
          </p>
        );
      })}
    </div>
  );
}
