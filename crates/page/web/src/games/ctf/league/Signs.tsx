import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Vector3 } from "three";
import type { LeagueView, Team } from "../../../generated/ctf";
import type { Point } from "../../../stage/shapes";
import { Anchored } from "../../../ui/Anchored";
import { Icon } from "../../../ui/Icon";
import type { MatchContext } from "../../game";
import type { Perspective } from "../perspective";
import { enemyOf, sideOf, TEAMS } from "../teams";
import { keepingNamesWhole } from "./captions";
import type { LeagueField } from "./field";
import { pressesInView, verdictOn } from "./hideouts";

interface Props {
  anchors: MatchContext["anchors"];
  field: LeagueField;
  league: LeagueView;
  perspective: Perspective;
}

type PropsOfSide = Props & { team: Team };

/** The league's labels in the world. */
export function Signs(props: Props): JSX.Element {
  return (
    <>
      {TEAMS.map((team) => (
        <div key={team} class={team}>
          <div class="ground-signs">
            <StandSigns {...props} team={team} />
            <PlateSigns {...props} team={team} />
          </div>
          <CageSign {...props} team={team} />
          <LastSeenSign {...props} team={team} />
          <WaitCaption {...props} team={team} />
        </div>
      ))}
    </>
  );
}

function OnGround(props: Pick<Props, "anchors"> & { at: Point; children: ComponentChildren }): JSX.Element {
  const [x, z] = props.at;
  const place = useMemo(() => new Vector3(x, 0, z), [x, z]);
  return (
    <Anchored anchors={props.anchors} place={place} inCrowd="stay">
      {props.children}
    </Anchored>
  );
}

/** A side's stands, marked with what its enemy knows of them. */
function StandSigns({ anchors, field, league, perspective, team }: PropsOfSide): JSX.Element {
  const search = league.knowledge[sideOf(enemyOf(team))];
  const showsSearch = perspective.showsMindOf(enemyOf(team)) && !search.knows_stand;
  const flagStand = perspective.knowsStand(team) ? league.hideouts[sideOf(team)].stand : null;
  return (
    <>
      {field.scenery.stands[sideOf(team)].map(({ name, at }, stand) => {
        const isRuledOut = showsSearch && search.empty_stands[stand];
        const isUnchecked = showsSearch && !isRuledOut;
        return (
          <OnGround key={name} anchors={anchors} at={at}>
            {isUnchecked && flagStand === null && <span class="unchecked">?</span>}
            <span class={`stand-sign ${isRuledOut ? "ruled-out" : ""}`}>
              {name}
              {isRuledOut && <Icon name="close" />}
              {isUnchecked && flagStand !== null && <i>?</i>}
            </span>
          </OnGround>
        );
      })}
    </>
  );
}

function PlateSigns({ anchors, field, league, perspective, team }: PropsOfSide): JSX.Element {
  const presses = pressesInView(perspective).filter(({ owner }) => owner === team);
  const { is_caged } = league.hideouts[sideOf(team)];
  return (
    <>
      {field.scenery.plates[sideOf(team)].map(({ name, at }, plate) => {
        const verdict = verdictOn(plate, team, perspective);
        const isPressed = presses.some((press) => press.plate === plate);
        return (
          <OnGround key={name} anchors={anchors} at={at}>
            <span class={`plate-sign ${is_caged ? verdict : ""} ${isPressed ? "pressed" : ""}`}>
              {name}
              {isPressed && verdict === "wrong" && " is wrong!"}
            </span>
          </OnGround>
        );
      })}
    </>
  );
}

function CageSign({ anchors, field, league, perspective, team }: PropsOfSide): JSX.Element | null {
  const { plate, has_flag, is_caged } = league.hideouts[sideOf(team)];
  if (plate === null || !has_flag || !perspective.knowsStand(team)) return null;
  const letter = perspective.knowsPlate(team) ? field.scenery.plates[sideOf(team)][plate]?.name : "?";
  return (
    <Anchored anchors={anchors} place={field.hideouts.cages[team].top} inCrowd="rise">
      <div class="tag">
        <span class={`cage-sign ${is_caged ? "" : "open"}`}>
          <Icon name="flag" />
          <Icon name={is_caged ? "locked" : "unlocked"} />
          {is_caged ? `plate ${letter}` : "open"}
        </span>
      </div>
    </Anchored>
  );
}

function LastSeenSign({ anchors, league, perspective, team }: PropsOfSide): JSX.Element | null {
  const at = perspective.team && league.knowledge[sideOf(perspective.team)].last_seen_flags[sideOf(team)];
  if (!at) return null;
  return (
    <OnGround anchors={anchors} at={at}>
      <div class="tag">
        <span class="state last-seen">
          <Icon name="flag" />
          last seen
        </span>
      </div>
    </OnGround>
  );
}

function WaitCaption({ anchors, field, league, perspective, team }: PropsOfSide): JSX.Element | null {
  const { wait } = league.knowledge[sideOf(team)];
  if (!wait || !perspective.showsMindOf(team)) return null;
  return (
    <Anchored anchors={anchors} place={field.waiters[team]} inCrowd="stay">
      <p class="wait-caption">{keepingNamesWhole(wait.caption)}</p>
    </Anchored>
  );
}
