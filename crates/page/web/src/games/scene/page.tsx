import type { ComponentChildren } from "preact";
import { Group, type Vector3 } from "three";
import type { Backdrop, Entity, Frame, Scene, Terrain } from "../../generated/sim";
import type { GameCard } from "../../generated/workshop";
import { type Moment, TICKS_PER_SECOND, type Timed } from "../../net/timeline";
import { isProbe, probedName } from "../../probe/probe";
import { melody } from "../../sound";
import type { Bounds } from "../../stage/shapes";
import type { MatchContext, MatchPage } from "../game";
import { Entities } from "./entities";
import { Field } from "./field";
import { Figures } from "./figures";
import { type FeedLine, Hud } from "./Hud";
import { Outcome } from "./Outcome";
import { labelledThings, MOST_TAGGED_THINGS, Tags } from "./Tags";
import { capitalised, inWords } from "./text";

const FEED_LINES = 5;
/** A game may report the same thing on every tick. Each kind of event is shown only this often for an agent. */
const QUIET_TICKS = TICKS_PER_SECOND / 2;
const GLITTER = { count: 14, speed: 5, size: 0.16, life: 0.7, gravity: 6 };
const NEUTRAL = 0xffc53d;
/** The kinds of event take these in turn, so that each can be told by ear. */
const CHIMES = [melody([523, 784], 0.08), melody([440, 330], 0.09), melody([392, 494, 587], 0.06)];

type SceneEvent = Timed & { agent?: unknown };

/** Draws a match of any game from its scenes. */
export class ScenePage implements MatchPage<Scene, SceneEvent> {
  readonly root = new Group();
  readonly headroom = 84;
  readonly emptyView: Scene = { entities: [], scores: [], lines: [] };
  readonly heads: (Vector3 | undefined)[];
  private readonly field: Field;
  private readonly entities: Entities;
  private readonly minds = new Map<string, string>();
  /** The first entity of each agent, as last seen, so that an agent that is out of play keeps its name. */
  private readonly agents = new Map<number, Entity>();
  private readonly lastShown = new Map<string, number>();
  private latestScene: Scene | undefined;
  private feed: FeedLine[] = [];
  private linesSoFar = 0;

  constructor(
    private readonly backdrop: Backdrop,
    private readonly card: GameCard,
    private readonly context: MatchContext,
  ) {
    const figures = new Figures(backdrop.sides.map(({ colour }) => colour));
    this.field = new Field(backdrop.terrain);
    this.entities = new Entities(this.field, figures);
    this.heads = this.entities.heads;
    this.root.add(this.field.root, figures.root);
    for (const [side, { name }] of backdrop.sides.entries()) {
      this.minds.set(name, context.mindNames[side] ?? "");
    }
  }

  get unit(): number {
    return this.field.unit;
  }

  get bounds(): Bounds {
    return this.field.bounds;
  }

  get terrain(): Terrain {
    return this.field.drawn;
  }

  get clickTargets(): [number, Vector3][] {
    return this.entities.clickTargets;
  }

  draw(moment: Moment<Scene>): void {
    if (moment.before.view !== this.latestScene) this.takeScene(moment.before.view);
    this.entities.draw(moment);
  }

  show(event: SceneEvent, isFresh: boolean): void {
    const notable = this.card.notable_events;
    // A game that marks no event as notable has all of them shown.
    if (notable.length > 0 && !notable.includes(event.kind)) return;
    const agent = typeof event.agent === "number" ? event.agent : undefined;
    const key = `${agent} ${event.kind}`;
    if (event.tick < (this.lastShown.get(key) ?? -Infinity) + QUIET_TICKS) return;
    this.lastShown.set(key, event.tick);

    const words = inWords(event.kind);
    const text = agent === undefined ? capitalised(words) : `${this.agentName(agent)}: ${words}`;
    const colour = this.agents.get(agent ?? -1)?.colour ?? NEUTRAL;
    this.linesSoFar += 1;
    this.feed = [{ id: this.linesSoFar, tick: event.tick, text, colour }, ...this.feed].slice(0, FEED_LINES);
    if (!isFresh) return;

    const chime = CHIMES[notable.indexOf(event.kind) % CHIMES.length];
    if (chime) this.context.sound.play(chime);
    const head = this.heads[agent ?? -1];
    if (!head) return;
    this.context.particles.burst(head, colour, GLITTER);
    this.context.anchors.floatText(words, head, notable.length > 0 ? "strong" : "");
  }

  jump(): void {
    this.feed = [];
    this.lastShown.clear();
    this.entities.jump();
  }

  agentName(agent: number): string {
    if (isProbe()) return capitalised(probedName(agent));
    return capitalised(this.agents.get(agent)?.label || `agent ${agent + 1}`);
  }

  tags(frame: Frame<Scene>): ComponentChildren {
    return <Tags frame={frame} entities={this.entities} anchors={this.context.anchors} />;
  }

  hud(frame: Frame<Scene>): ComponentChildren {
    return <Hud frame={frame} minds={this.minds} feed={this.feed} notes={this.notesOn(frame.view)} />;
  }

  result(frame: Frame<Scene>): ComponentChildren {
    return frame.result && <Outcome result={frame.result} />;
  }

  /** Whoever is writing a game must be told why something of theirs is not in the picture. */
  private notesOn(scene: Scene): string[] {
    const notes: string[] = [];
    const { terrain, is_open_ended: isGuessed } = this.backdrop;
    // A guessed terrain has a title only to say why the level could not be drawn.
    if (isGuessed && terrain.title) notes.push(terrain.title);
    if (scene !== this.emptyView && scene.entities.length === 0)
      notes.push("The game has put nothing in its scene.");
    if (labelledThings(scene).length > MOST_TAGGED_THINGS) {
      notes.push(`Only the first ${MOST_TAGGED_THINGS} things show their labels and bars.`);
    }
    return notes;
  }

  private takeScene(scene: Scene): void {
    this.latestScene = scene;
    for (const entity of scene.entities.toReversed()) {
      if (entity.agent !== null) this.agents.set(entity.agent, entity);
    }
    if (!this.backdrop.is_open_ended) return;
    const places = scene.entities.map(({ at }) => at);
    const hasGrown = this.field.growToHold(places);
    if (!hasGrown) return;
    this.entities.jump();
    this.context.reframe(this.field.bounds);
  }
}
