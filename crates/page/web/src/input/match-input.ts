import type { Predictor } from "../games/game";
import type { Controls } from "../generated/sim";
import { TICKS_PER_SECOND } from "../net/timeline";
import type { Session } from "../session/session";
import { mixPoints, type Point } from "../stage/shapes";
import { shortcutOf } from "./layout";
import { type Dialog, isForThePage, SHORTCUTS } from "./shortcuts";
import { DIRECTION_KEYS, DIRECTIONS, steeringKeys } from "./steering";

const CAMERA_LETTERS = ["q", "e", "z", "x"];
const MOST_TICKS_AT_ONCE = 8;
/** In pixels. */
const CLICK_SLOP = 6;
const PICK_MARGIN = 20;

/** The keys, clicks and touches of a person at a match. They steer the piloted agent, or else the camera. */
export class MatchInput {
  /** For each key that is down, what it stands for: its own code, or a letter that moves the camera. */
  private readonly down = new Map<string, string>();
  private stick: Point = [0, 0];
  private pressed = 0;
  private lastSent = "";
  private inputs = 0;
  private ticksOwed = 0;
  private pressedAt: Point = [0, 0];

  constructor(private readonly session: Session) {}

  /** Listens until the returned function is called. */
  attach(open: (dialog: Dialog) => void): () => void {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const { host } = this.session.stage;
    addEventListener("keydown", (event) => this.keyDown(event, open), options);
    addEventListener("keyup", (event) => this.release(event.code), options);
    addEventListener("focusin", () => this.letGoOfKeys(), options);
    addEventListener("blur", () => this.letGoOfKeys(), options);
    document.addEventListener(
      "visibilitychange",
      () => {
        if (document.hidden) this.letGoOfAll();
      },
      options,
    );
    host.addEventListener("pointerdown", (event) => this.pointerDown(event), options);
    host.addEventListener("pointerup", (event) => this.pointerUp(event), options);
    let last = performance.now();
    const eachFrame = (now: number): void => {
      if (listening.signal.aborted) return;
      const seconds = Math.max(0, now - last) / 1000;
      this.moveCamera(Math.min(0.1, seconds));
      this.report();
      this.reportEachTick(seconds);
      last = now;
      requestAnimationFrame(eachFrame);
    };
    requestAnimationFrame(eachFrame);
    return () => listening.abort();
  }

  press(code: string): void {
    const button = this.buttons().indexOf(code);
    if (button >= 0 && !this.down.has(code)) this.pressed |= 1 << button;
    this.down.set(code, code);
    this.report();
  }

  release(code: string): void {
    this.down.delete(code);
    this.report();
  }

  /** The touch stick, as a direction on the screen. */
  tilt(direction: Point): void {
    this.stick = direction;
    this.report();
  }

  private letGoOfKeys(): void {
    this.down.clear();
    this.report();
  }

  /** A hidden tab draws no frame, so no later input would tell the server to stop. */
  private letGoOfAll(): void {
    this.stick = [0, 0];
    this.letGoOfKeys();
    const predictor = this.session.playback.match.peek()?.page.predictor;
    if (predictor && this.isPiloting) this.playTick(predictor);
  }

  private get isPiloting(): boolean {
    return this.session.playback.frame.peek()?.piloted != null;
  }

  private buttons(): string[] {
    return this.isPiloting
      ? (this.session.playback.match.peek()?.game.buttons?.map(({ code }) => code) ?? [])
      : [];
  }

  private keyDown(event: KeyboardEvent, open: (dialog: Dialog) => void): void {
    if (!isForThePage(event)) return;
    const steering = steeringKeys(this.session);
    const character = shortcutOf(event, steering);
    const shortcut = SHORTCUTS.find(
      ({ keys, applies }) => keys.includes(character) && applies?.(this.session) !== false,
    );
    if (steering.includes(event.code)) {
      this.press(event.code);
    } else if (CAMERA_LETTERS.includes(character)) {
      this.down.set(event.code, character);
    } else if (shortcut) {
      // A key that was held to steer as the match ended must not go on to restart it.
      const mayRepeat = ".,".includes(character) && !this.down.has(event.code);
      if (!event.repeat || mayRepeat) shortcut.run(this.session, open);
    } else if (DIRECTION_KEYS.includes(event.code)) {
      this.press(event.code);
    } else {
      return;
    }
    event.preventDefault();
  }

  private pointerDown(event: PointerEvent): void {
    this.pressedAt = [event.clientX, event.clientY];
  }

  /** A click on an agent watches it. One on the ground goes to the game, or else lets go of the agent. */
  private pointerUp({ clientX, clientY, button }: PointerEvent): void {
    const click: Point = [clientX, clientY];
    if (button !== 0 || distance(click, this.pressedAt) > CLICK_SLOP) return;
    const agent = this.agentAt(click);
    if (agent === null && this.session.playback.match.peek()?.card.takes_clicks)
      this.session.clickGround(click);
    else this.session.focus.watch(agent);
  }

  /** An agent can be clicked from its feet to its tag, however large it is drawn. */
  private agentAt(click: Point): number | null {
    const { camera } = this.session.stage;
    const page = this.session.playback.match.peek()?.page;
    if (!page) return null;
    const targets = page.clickTargets ?? [...page.heads.entries()];
    // In a swarm, a generous margin would leave no ground to click.
    const margin = targets.length > 100 ? 0 : PICK_MARGIN;
    let nearest: number | null = null;
    let leastMiss = 1;
    for (const [agent, head] of targets) {
      if (!head) continue;
      const top = camera.pixelOf(head);
      const feet = camera.pixelOf(head.clone().setY(0));
      if (!top || !feet) continue;
      const chest = mixPoints(top, feet, 0.4);
      const reach = margin + distance(top, feet) / 2;
      const miss = distance(click, chest) / reach;
      if (miss < leastMiss) {
        nearest = agent;
        leastMiss = miss;
      }
    }
    return nearest;
  }

  private axis(less: string[], more: string[]): number {
    const isDown = (meaning: string): boolean => [...this.down.values()].includes(meaning);
    return Number(more.some(isDown)) - Number(less.some(isDown));
  }

  private direction(): Point {
    const { left, right, up, down } = DIRECTIONS;
    return [this.axis(left, right) + this.stick[0], this.axis(up, down) + this.stick[1]];
  }

  private moveCamera(seconds: number): void {
    const [x, y] = this.isPiloting ? [0, 0] : this.direction();
    const turn = this.axis(["q"], ["e"]);
    const zoom = this.axis(["z"], ["x"]);
    if (x || y) this.session.focus.following.value = false;
    if (x || y || turn || zoom) {
      this.session.stage.camera.nudge(
        [x * seconds * 0.4, y * seconds * 0.4],
        turn * seconds * 1.5,
        3 ** (zoom * seconds),
      );
    }
  }

  private takeControls(): Controls {
    let held = 0;
    for (const [button, code] of this.buttons().entries()) {
      if (this.down.has(code)) held |= 1 << button;
    }
    const controls = {
      heading: this.session.stage.camera.onGround(this.direction()),
      held,
      pressed: this.pressed,
    };
    this.pressed = 0;
    return controls;
  }

  /** Tells the server what is being pressed, when that has changed. */
  private report(): void {
    if (this.session.playback.match.peek()?.page.predictor) return;
    const controls = this.takeControls();
    const summary = this.isPiloting ? JSON.stringify(controls) : "";
    if (summary && summary !== this.lastSent) this.session.send({ type: "control", controls, number: 0 });
    this.lastSent = summary;
  }

  /** Where movement is predicted, one input goes out for each tick, and is played here at once. */
  private reportEachTick(seconds: number): void {
    const { match, paused, speed, frame } = this.session.playback;
    const predictor = match.peek()?.page.predictor;
    if (!predictor || !this.isPiloting || paused.peek() || frame.peek()?.over) return;
    const newTicks = seconds * TICKS_PER_SECOND * Math.min(speed.peek(), 4);
    this.ticksOwed = Math.min(MOST_TICKS_AT_ONCE, this.ticksOwed + newTicks);
    while (this.ticksOwed >= 1) {
      this.playTick(predictor);
      this.ticksOwed -= 1;
    }
  }

  private playTick(predictor: Predictor<unknown>): void {
    const controls = this.takeControls();
    this.inputs += 1;
    this.session.send({ type: "control", controls, number: this.inputs });
    predictor.step(this.inputs, controls);
  }
}

function distance(one: Point, other: Point): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
