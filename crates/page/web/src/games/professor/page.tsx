import type { ComponentChildren } from "preact";
import { Group, type Vector3 } from "three";
import type { ChaseEvent, ChaseScenery, ChaseView } from "../../generated/professor";
import type { Frame, Terrain } from "../../generated/sim";
import type { Moment, Timed } from "../../net/timeline";
import { melody, type Note } from "../../sound";
import type { Bounds } from "../../stage/shapes";
import { drawTerrain } from "../../stage/terrain";
import { briefly, gistOf } from "../../state-label";
import { Anchored } from "../../ui/Anchored";
import { clock } from "../../ui/clock";
import { seatColour } from "../../ui/seats";
import type { MatchContext, MatchPage } from "../game";
import { BestTime } from "./best-time";
import { Hud } from "./Hud";
import { groupColour, HALLS } from "./models";
import { People, SEATS } from "./people";
import { OwnProfessor } from "./predictor";

const SPLASH = { count: 18, speed: 7, size: 0.24, life: 0.7, gravity: 16 };
const SIGNS: Record<string, string> = { follow: "!", seek: "?", wander: "" };
const SOUNDS: Partial<Record<ChaseEvent["kind"], Note[]>> = {
  ping: [{ hertz: 1400, length: 0.09, wave: "sine", volume: 0.35 }],
  question: [{ hertz: 330, slideTo: 560, length: 0.22 }],
  jumped: [{ hertz: 260, slideTo: 620, length: 0.16, wave: "sine" }],
  fell: [{ hertz: 420, slideTo: 70, length: 0.4, wave: "sine" }],
  lost: melody([392, 370, 349, 262], 0.2),
};

export class ChasePage implements MatchPage<ChaseView, ChaseEvent & Timed> {
  readonly root = new Group();
  readonly unit = 1;
  readonly quietMessages = ["update", "course"];
  readonly bounds: Bounds;
  readonly terrain: Terrain;
  readonly heads: Vector3[];
  readonly predictor: OwnProfessor;
  private readonly people: People;
  private readonly bestTime = new BestTime();

  constructor(
    private readonly scenery: ChaseScenery,
    private readonly context: MatchContext,
  ) {
    this.people = new People(scenery);
    this.predictor = new OwnProfessor(scenery.physics);
    this.bounds = scenery.terrain.bounds;
    this.terrain = scenery.terrain;
    this.heads = this.people.heads;
    this.root.add(drawTerrain(scenery.terrain, HALLS), this.people.root);
  }

  draw(moment: Moment<ChaseView>, seconds: number): void {
    const { mover } = this.predictor;
    const at = this.predictor.place(seconds);
    this.people.draw(moment, mover && at && { mover, at });
  }

  show(event: ChaseEvent & Timed, isFresh: boolean): void {
    const head = this.heads[event.agent];
    const notes = SOUNDS[event.kind];
    if (!isFresh || !head) return;
    if (notes) this.context.sound.play(notes);
    if (event.kind === "fell") this.context.particles.burst(head.clone().setY(0), "#c9efff", SPLASH);
  }

  agentName(agent: number): string {
    if (agent >= SEATS) return `Student ${agent - SEATS + 1}`;
    return (
      this.context.room.value?.members.find(({ seat }) => seat === agent)?.name ?? `Professor ${agent + 1}`
    );
  }

  tags({ view, states }: Frame<ChaseView>): ComponentChildren {
    const { anchors, room } = this.context;
    const tag = (agent: number, text: string, colour: string): ComponentChildren => {
      const head = this.heads[agent];
      if (!head || !text) return null;
      return (
        <Anchored key={agent} anchors={anchors} place={head} inCrowd={agent < SEATS ? "rise" : "stay"}>
          <div class={`tag ${agent < SEATS ? "player" : "student"}`} style={{ "--team": colour }}>
            <bdi class="state">{text}</bdi>
          </div>
        </Anchored>
      );
    };
    const name = (seat: number): string => (room.value ? this.agentName(seat) : briefly(states[seat] ?? ""));
    return [
      ...view.professors.map((professor, seat) => professor && tag(seat, name(seat), seatColour(seat))),
      ...states.slice(SEATS).map((state, index) => {
        const [, , pose, group = 1] = view.students[index] ?? [];
        const sign = SIGNS[gistOf(state)] ?? gistOf(state);
        return tag(SEATS + index, pose === "ponder" ? "…" : sign, groupColour(group));
      }),
    ];
  }

  hud(frame: Frame<ChaseView>): ComponentChildren {
    return <Hud frame={frame} mostBubbles={this.scenery.most_bubbles} />;
  }

  result({ view: { verdict }, piloted }: Frame<ChaseView>): ComponentChildren {
    const { loser, survived_seconds: survived } = verdict;
    const choices = this.context.choices;
    const ending = this.context.ending.value;
    const who = loser === piloted ? "You were" : `${this.agentName(loser ?? 0)} was`;
    return (
      <>
        <h2 dir="auto">{loser === null ? "Time is up" : `${who} buried in questions`}</h2>
        <p>
          Survived for {clock(Math.floor(survived))}.{" "}
          {piloted !== null && ending && this.bestTime.judge(choices, survived, ending.easing)}
        </p>
      </>
    );
  }
}
