import type { ComponentChildren } from "preact";
import { Group, type Vector3 } from "three";
import type { CtfEvent, CtfScenery, CtfView, FighterView } from "../../generated/ctf";
import type { Frame, Terrain } from "../../generated/sim";
import type { Moment, Timed } from "../../net/timeline";
import type { Bounds } from "../../stage/shapes";
import { drawTerrain } from "../../stage/terrain";
import { briefly } from "../../state-label";
import { Anchored } from "../../ui/Anchored";
import type { MatchContext, MatchPage } from "../game";
import { HealthBar, Inventory, MoodFace } from "./Badges";
import { cue } from "./cues";
import { EventFeed, fighterName } from "./event-feed";
import { FieldObjects } from "./field-objects";
import { Fighters } from "./fighters";
import { Hud, stateOf } from "./Hud";
import { Outcome } from "./Outcome";

/** With more fighters than this, only the watched one has a tag. */
const MOST_TAGGED = 24;
/** A level that reaches further than this beyond the bases is not framed whole, or the fighters would be specks. */
const MARGIN = 34;

function areaOfPlay({ terrain, bases }: CtfScenery): Bounds {
  const [[left, top], [right, bottom]] = terrain.bounds;
  const xs = bases.map(({ centre }) => centre[0]);
  const ys = bases.map(({ centre }) => centre[1]);
  return [
    [Math.max(left, Math.min(...xs) - MARGIN), Math.max(top, Math.min(...ys) - MARGIN)],
    [Math.min(right, Math.max(...xs) + MARGIN), Math.min(bottom, Math.max(...ys) + MARGIN)],
  ];
}

export class CtfPage implements MatchPage<CtfView, CtfEvent & Timed> {
  readonly root = new Group();
  readonly unit = 1;
  readonly bounds: Bounds;
  readonly terrain: Terrain;
  readonly heads: Vector3[];
  private readonly fighters: Fighters;
  private readonly objects: FieldObjects;
  private readonly feed = new EventFeed();
  private latestFighters: FighterView[] = [];

  constructor(
    private readonly scenery: CtfScenery,
    private readonly context: MatchContext,
  ) {
    this.fighters = new Fighters(scenery.fighters, scenery.radius);
    this.objects = new FieldObjects(scenery);
    this.bounds = areaOfPlay(scenery);
    this.terrain = scenery.terrain;
    this.heads = this.fighters.heads;
    this.root.add(drawTerrain(scenery.terrain), this.objects.root, this.fighters.root);
  }

  draw(moment: Moment<CtfView>): void {
    this.latestFighters = moment.before.view.fighters;
    this.fighters.draw(moment);
    this.objects.draw(moment, this.fighters);
  }

  show(event: CtfEvent & Timed, isFresh: boolean): void {
    this.feed.add(event, this.latestFighters);
    if (isFresh) cue(event, this.context, this.fighters, this.objects);
  }

  jump(): void {
    this.feed.jump();
    this.fighters.jump();
  }

  agentName(agent: number): string {
    return fighterName(this.latestFighters[agent]);
  }

  tags(frame: Frame<CtfView>): ComponentChildren {
    return frame.view.fighters.map((fighter, agent) => {
      const head = this.heads[agent];
      const isSingledOut = frame.watched?.agent === agent || frame.piloted === agent;
      if (!head || (this.heads.length > MOST_TAGGED && !isSingledOut)) return null;
      return (
        <Anchored
          key={fighterName(fighter)}
          anchors={this.context.anchors}
          place={head}
          inCrowd={isSingledOut ? "rise" : "shrink"}
        >
          <div class={`tag ${fighter.team} ${fighter.respawn === null ? "" : "fallen"}`}>
            <span class="state">
              <MoodFace mood={fighter.mood} />
              <b>{fighter.number}</b>
              {briefly(stateOf(frame, agent, fighter))}
              <Inventory holds={fighter.holds} slots={0} />
            </span>
            <HealthBar hp={fighter.hp} most={this.scenery.max_hp} />
          </div>
        </Anchored>
      );
    });
  }

  hud(frame: Frame<CtfView>): ComponentChildren {
    return <Hud context={this.context} scenery={this.scenery} frame={frame} feed={this.feed.lines.value} />;
  }

  result(frame: Frame<CtfView>): ComponentChildren {
    return frame.result && <Outcome result={frame.result} />;
  }
}
