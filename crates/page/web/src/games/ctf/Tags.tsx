import type { JSX } from "preact";
import type { Vector3 } from "three";
import type { CtfScenery, CtfView } from "../../generated/ctf";
import type { Frame } from "../../generated/sim";
import { briefly } from "../../state-label";
import { Anchored } from "../../ui/Anchored";
import type { MatchContext } from "../game";
import { HealthBar, Inventory, MoodFace } from "./Badges";
import { fighterName } from "./event-feed";
import { stateOf } from "./Hud";
import type { Perspective } from "./perspective";

/** With more fighters than this, only the watched one has a tag. */
const MOST_TAGGED = 24;

interface Props {
  anchors: MatchContext["anchors"];
  scenery: CtfScenery;
  frame: Frame<CtfView>;
  perspective: Perspective;
  heads: Vector3[];
}

/** What floats over each fighter. Of an enemy, a team sees the face and the health, but not the plans or the pockets. */
export function FighterTags({ anchors, scenery, frame, perspective, heads }: Props): JSX.Element {
  return (
    <>
      {frame.view.fighters.map((fighter, agent) => {
        const head = heads[agent];
        const isSingledOut = frame.watched?.agent === agent || frame.piloted === agent;
        if (!head || !perspective.seesFighter(agent)) return null;
        if (heads.length > MOST_TAGGED && !isSingledOut) return null;
        const showsMind = perspective.showsMindOf(fighter.team);
        return (
          <Anchored
            key={fighterName(fighter)}
            anchors={anchors}
            place={head}
            inCrowd={isSingledOut ? "rise" : "shrink"}
          >
            <div class={`tag ${fighter.team} ${fighter.respawn === null ? "" : "fallen"}`}>
              <span class="state">
                <MoodFace mood={fighter.mood} />
                <b>{fighter.number}</b>
                {showsMind && briefly(stateOf(frame, agent, fighter))}
                {showsMind && <Inventory holds={fighter.holds} slots={0} />}
              </span>
              <HealthBar hp={fighter.hp} most={scenery.max_hp} />
            </div>
            {frame.view.league?.stabbed.includes(agent) && (
              <span class="backstab">from behind ×{scenery.league?.backstab_factor}</span>
            )}
          </Anchored>
        );
      })}
    </>
  );
}
