import type { ComponentChildren } from "preact";
import { Group, type Mesh, Vector3 } from "three";
import type { BeesEvent, BeesScenery, BeesView } from "../../generated/bees";
import type { Frame } from "../../generated/sim";
import type { Moment, Timed } from "../../net/timeline";
import { melody, type Note } from "../../sound";
import { reducedMotion } from "../../stage/quality";
import { type Bounds, solid } from "../../stage/shapes";
import { briefly } from "../../state-label";
import { Anchored } from "../../ui/Anchored";
import type { MatchContext, MatchPage } from "../game";
import { Flowers } from "./flowers";
import { Hud } from "./Hud";
import { History } from "./history";
import { drawMeadow } from "./meadow";
import { BEE_BLUE, HIVE_HEIGHT, hive, POLLEN_ORANGE, UNIT } from "./models";
import { Swarm } from "./swarm";

/** With more bees than this, only the watched one has a tag, and deposits are not all announced. */
const MOST_TAGGED = 24;
const TICKS_BETWEEN_CHIMES_IN_A_SWARM = 30;
const DUST = { count: 4, speed: 2.5, size: 0.12, life: 0.5, gravity: 3 };
const SPARKLE = { count: 14, speed: 5, size: 0.17, life: 0.7, gravity: 6 };
const CHIME: Note[] = [
  { hertz: 1319, length: 0.6, wave: "sine", volume: 0.6 },
  { hertz: 1976, length: 0.7, delay: 0.07, wave: "sine", volume: 0.35 },
];
const HATCH = melody([523, 659, 784], 0.06);

export class BeesPage implements MatchPage<BeesView, BeesEvent & Timed> {
  readonly root = new Group();
  readonly unit = UNIT;
  readonly bounds: Bounds;
  readonly heads: Vector3[];
  private readonly swarm: Swarm;
  private readonly flowers: Flowers;
  private readonly hive: Mesh = solid(hive());
  private readonly hiveSize: number;
  private readonly history = new History();
  private lastChime = -Infinity;

  constructor(
    private readonly scenery: BeesScenery,
    private readonly context: MatchContext,
  ) {
    this.bounds = [
      [0, 0],
      [scenery.field[0] * UNIT, scenery.field[1] * UNIT],
    ];
    this.hiveSize = Math.min(4, Math.max(0.5, (scenery.hive_radius * UNIT) / 2));
    this.hive.position.set(scenery.hive[0] * UNIT, 0, scenery.hive[1] * UNIT);
    this.swarm = new Swarm(scenery, this.hiveSize);
    this.flowers = new Flowers(scenery, context.particles);
    this.heads = this.swarm.heads;
    this.root.add(drawMeadow(this.bounds, scenery), this.hive, this.flowers.root, this.swarm.root);
  }

  draw(moment: Moment<BeesView>, seconds: number): void {
    const { tick, view, over } = moment.before;
    this.swarm.draw(moment);
    this.flowers.draw(view.flowers, seconds, moment.tick);
    this.history.add(tick, view.harvest);
    const swell = reducedMotion.matches ? 0 : 0.12 * Math.exp((this.lastChime - moment.tick) / 5);
    this.hive.scale.setScalar(this.hiveSize * (1 + swell));
    if (!over && !this.context.paused.peek()) {
      this.context.sound.buzz(
        Math.min(1, Math.sqrt(view.harvest.bees) / 4) * (0.5 + this.swarm.meanPace / 2),
      );
    }
  }

  show(event: BeesEvent & Timed, isFresh: boolean): void {
    if (!isFresh) return;
    const { particles, anchors, sound } = this.context;
    const isSwarm = this.heads.length > MOST_TAGGED;
    const roof = new Vector3().copy(this.hive.position).setY(HIVE_HEIGHT * this.hiveSize);
    if (event.kind === "bee_born") {
      particles.burst(roof, BEE_BLUE, SPARKLE);
      sound.play(HATCH);
    } else if (event.kind === "pollen_gathered" && !isSwarm) {
      const head = this.heads[event.agent];
      if (head) particles.burst(head.clone().setY(head.y - 1), POLLEN_ORANGE, DUST);
    } else if (event.kind === "pollen_deposited") {
      if (isSwarm && event.tick - this.lastChime < TICKS_BETWEEN_CHIMES_IN_A_SWARM) return;
      this.lastChime = event.tick;
      particles.burst(roof, POLLEN_ORANGE, SPARKLE);
      if (!isSwarm) anchors.floatText(`+${event.amount}`, roof, "strong");
      sound.play(CHIME);
    }
  }

  jump(tick: number): void {
    this.history.jump(tick);
    this.swarm.jump(tick);
    this.lastChime = -Infinity;
  }

  agentName(agent: number): string {
    return `Bee ${agent + 1}`;
  }

  tags({ states, watched }: Frame<BeesView>): ComponentChildren {
    let tagged = this.heads.length > MOST_TAGGED ? [] : states.map((state, agent) => ({ agent, state }));
    if (tagged.length === 0 && watched) tagged = [watched];
    return tagged.map(({ agent, state }) => {
      const head = this.heads[agent];
      if (!head || !state) return null;
      return (
        <Anchored
          key={agent}
          anchors={this.context.anchors}
          place={head}
          inCrowd={watched?.agent === agent ? "rise" : "shrink"}
        >
          <div class="tag bee">
            <span class="state">{briefly(state)}</span>
          </div>
        </Anchored>
      );
    });
  }

  hud({ tick, view }: Frame<BeesView>): ComponentChildren {
    const now = { tick, ...view.harvest };
    return <Hud scenery={this.scenery} now={now} samples={this.history.upTo(now)} />;
  }

  result({ view: { harvest } }: Frame<BeesView>): ComponentChildren {
    return (
      <>
        <h2>{harvest.brought_home} pollen brought home</h2>
        <p>
          Bees: {harvest.bees}. Pollen in the hive: {harvest.hive_pollen}.
        </p>
      </>
    );
  }
}
