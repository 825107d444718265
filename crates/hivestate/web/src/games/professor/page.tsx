import type { ComponentChildren } from "preact";
import { Group, type Vector3 } from "three";
import type { ChaseEvent, ChaseScenery, ChaseView } from "../../generated/professor";
import type { Frame } from "../../generated/sim";
import type { Moment, Timed } from "../../net/timeline";
import type { Session } from "../../session";
import { melody, type Note } from "../../sound";
import type { Bounds } from "../../stage/shapes";
import { drawTerrain } from "../../stage/terrain";
import { recall, remember } from "../../storage";
import { Anchored } from "../../ui/Anchored";
import { clock } from "../../ui/clock";
import { seatColour } from "../../ui/seats";
import type { MatchPage } from "../game";
import { Hud } from "./Hud";
import { groupColour, HALLS } from "./models";
import { People, SEATS } from "./people";
import { OwnProfessor } from "./predictor";

const LATE_TICKS = 150;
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
  readonly heads: Vector3[];
  readonly predictor: OwnProfessor;
  private readonly people: People;
  /** The best time before this game, once it has ended. */
  private earlierBest: number | undefined;
  /** The first tick that this page played. A latecomer's time is no record. */
  private joinedAt: number | undefined;

  constructor(
    private readonly scenery: ChaseScenery,
    private readonly session: Session,
  ) {
    this.people = new People(scenery);
    this.predictor = new OwnProfessor(scenery.physics);
    this.bounds = scenery.terrain.bounds;
    this.heads = this.people.heads;
    this.root.add(drawTerrain(scenery.terrain, HALLS), this.people.root);
  }

  draw(moment: Moment<ChaseView>, seconds: number): void {
    const [{ mover }, place] = [this.predictor, this.predictor.place(seconds)];
    this.people.draw(moment, mover && place && [mover, place]);
    if (moment.before.piloted !== null) this.joinedAt ??= moment.before.tick;
    if (moment.before.over) this.earlierBest ??= this.noteTime(moment.before);
  }

  show(event: ChaseEvent & Timed, isFresh: boolean): void {
    const [head, notes] = [this.heads[event.agent], SOUNDS[event.kind]];
    if (!isFresh || !head) return;
    if (notes) this.session.sound.play(notes);
    if (event.kind === "fell") this.session.stage.particles.burst(head.clone().setY(0), "#c9efff", SPLASH);
  }

  /** A game that has been rewound sets no record. */
  jump(): void {
    this.joinedAt = Infinity;
  }

  agentName(agent: number): string {
    if (agent >= SEATS) return `Student ${agent - SEATS + 1}`;
    return (
      this.session.company.room.value?.members.find(({ seat }) => seat === agent)?.name ??
      `Professor ${agent + 1}`
    );
  }

  tags({ view, states }: Frame<ChaseView>): ComponentChildren {
    const { stage, company } = this.session;
    const tag = (agent: number, text: string, colour: string): ComponentChildren => {
      const head = this.heads[agent];
      return (
        head &&
        text && (
          <Anchored key={agent} stage={stage} place={head} stacks={agent < SEATS}>
            <div class={`tag ${agent < SEATS ? "player" : "student"}`} style={{ "--team": colour }}>
              <bdi class="state">{text}</bdi>
            </div>
          </Anchored>
        )
      );
    };
    const name = (seat: number): string => (company.room.value ? this.agentName(seat) : (states[seat] ?? ""));
    return [
      ...view.professors.map((professor, seat) => professor && tag(seat, name(seat), seatColour(seat))),
      ...states.slice(SEATS).map((state, index) => {
        const [, , pose, group = 1] = view.students[index] ?? [];
        return tag(SEATS + index, pose === "ponder" ? "…" : (SIGNS[state] ?? state), groupColour(group));
      }),
    ];
  }

  hud(frame: Frame<ChaseView>): ComponentChildren {
    return <Hud frame={frame} mostBubbles={this.scenery.most_bubbles} />;
  }

  result({ view: { verdict }, piloted }: Frame<ChaseView>): ComponentChildren {
    const { loser, survived_seconds: survived } = verdict;
    const best = this.earlierBest ?? 0;
    const who = loser === piloted ? "You were" : `${this.agentName(loser ?? 0)} was`;
    return (
      <>
        <h2 dir="auto">{loser === null ? "Time is up" : `${who} buried in questions`}</h2>
        <p>
          Survived for {clock(Math.floor(survived))}.{" "}
          {this.hasPlayedThroughout &&
            (survived > best ? "That is your best time!" : `Your best time is ${clock(Math.floor(best))}.`)}
        </p>
      </>
    );
  }

  private get hasPlayedThroughout(): boolean {
    return (this.joinedAt ?? Infinity) < LATE_TICKS;
  }

  /** Keeps a player's best time for each level, mind and settings. Returns the best before this one. */
  private noteTime({ view }: Frame<ChaseView>): number {
    const choices = this.session.match.peek()?.choices;
    const key = `best.${choices?.level}.${choices?.minds[0]}.${choices?.settings}`;
    const best = Number(recall(key)) || 0;
    if (this.hasPlayedThroughout) remember(key, String(Math.max(best, view.verdict.survived_seconds)));
    return best;
  }
}
