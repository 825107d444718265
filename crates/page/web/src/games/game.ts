import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Object3D, Vector3 } from "three";
import type { Notice, RoomCard } from "../generated/protocol";
import type { Controls, Frame, Terrain } from "../generated/sim";
import type { Choices } from "../generated/workshop";
import type { Moment, Timed } from "../net/timeline";
import type { Sound } from "../sound";
import type { Anchors } from "../stage/anchors";
import type { Particles } from "../stage/particles";
import type { Bounds } from "../stage/shapes";
import type { IconName } from "../ui/Icon";

/** What the page knows about a game before any match of it. */
export interface GamePage {
  /** The picture on its card. */
  Art(): ComponentChildren;
  /** The buttons of a person who takes an agent over, in the order of the game's `pilot`. Without a list, nobody can. */
  buttons?: PilotButton[];

  /** A preset that is as good as another game, and so has a button on the title screen. */
  featured?: { preset: string; label: string };
  /** What a new viewer can try. */
  hint: string;
  /** What a player is told as the match begins. */
  goal?: string;
  /** What the signs in its picture mean. Its rules come from the server, since they depend on the settings. */
  legend: string;
  /** Whether a frame's view is of the kind that it draws. Unless it says otherwise, any view but null is. */
  isView?(view: unknown): boolean;
  open(scenery: unknown, context: MatchContext): MatchPage<unknown, Timed>;
}

/** What a match's settings can change of what the page says about its game. */
export type MatchWords = Pick<GamePage, "buttons" | "hint" | "legend">;

/** The sides of a match in which they keep secrets from each other. */
export interface Sides {
  names: string[];
  of(agent: number): number;
}

/** What the server says of a match once it is over. */
export type Ending = Notice & { type: "ended" };

/** All that a game's page may know of the rest of the page, and do to it. */
export interface MatchContext {
  readonly choices: Choices;
  /** By side, what to call each mind. */
  readonly mindNames: string[];
  readonly particles: Pick<Particles, "burst">;
  readonly anchors: Pick<Anchors, "pin" | "floatText">;
  readonly sound: Pick<Sound, "play" | "buzz">;
  readonly paused: ReadonlySignal<boolean>;
  readonly ending: ReadonlySignal<Ending | undefined>;
  /** The shared room that the match is played in, if any. */
  readonly room: ReadonlySignal<RoomCard | null>;
  /** The side whose view is on show, or null for everything. It is null unless the match's page has `sides`. */
  readonly viewpoint: ReadonlySignal<number | null>;
  watch(agent: number | null): void;
  /** For a field that has grown since the match began. */
  reframe(bounds: Bounds): void;
}

export interface PilotButton {
  code: string;
  label: string;
  icon: IconName;
}

/** Draws one match. */
export interface MatchPage<View, Event> {
  readonly root: Object3D;
  /** The size on the stage of one unit of the game. All places here are on the stage. */
  readonly unit: number;
  readonly bounds: Bounds;
  /** Its level, if it has one, for the workshop to label the doors and the links. */
  readonly terrain?: Terrain;
  /** Pixels to leave free beyond the far edge, where agents can stand right at that edge. */
  readonly headroom?: number;
  /** Where each agent's head is, as last drawn. An agent that is not in the picture has none. */
  readonly heads: (Vector3 | undefined)[];
  /** Where a click picks each agent, if not only at its head. */
  readonly clickTargets?: [agent: number, head: Vector3][];
  /** What to draw for a frame that has no view. Without it, the picture stays as it was. */
  readonly emptyView?: View;
  /** For a game whose player's own movement is predicted. Its inputs then go out on every tick. */
  readonly predictor?: Predictor<View>;
  /** Messages that are too frequent to draw. */
  readonly quietMessages?: string[];
  /** With these, the viewer can switch to what one side knows. */
  readonly sides?: Sides;
  readonly words?: MatchWords;
  draw(moment: Moment<View>, seconds: number): void;
  /** `isFresh` is false for an event too old to deserve a flash or a sound. */
  show(event: Event, isFresh: boolean): void;
  /** The next frame is of this tick, and does not follow on from the last. */
  jump?(tick: number): void;
  agentName(agent: number): string;
  /** What the agent that the viewer plays should do next. */
  advice?(frame: Frame<View>): string | undefined;
  /** The labels in the world, which the title screen also has. */
  tags(frame: Frame<View>): ComponentChildren;
  hud(frame: Frame<View>): ComponentChildren;
  result(frame: Frame<View>): ComponentChildren;
}

export interface Predictor<View> {
  /** Plays one input ahead of the server. */
  step(number: number, controls: Controls): void;
  /** Takes the server's word for all inputs up to `played`. */
  reconcile(frame: Frame<View>, played: number): void;
}
