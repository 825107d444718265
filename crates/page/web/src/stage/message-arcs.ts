import { Vector3 } from "three";
import type { Timed } from "../net/timeline";
import type { Stage } from "./stage";

const FLIGHT_SECONDS = 0.55;
/** Minds repeat themselves. The same message from the same agent is shown only this often. */
const QUIET_SECONDS = 3;
const DOT_SPACING = 0.55;
const DOT = { count: 1, speed: 0, size: 0.15, life: 0.55 };

export interface Message extends Timed {
  agent: number;
  name: string;
  to: number[];
}

/** Messages, as dotted arcs from one agent's head to another's. */
export class MessageArcs {
  private flights: { from: Vector3; to: Vector3; progress: number; dots: number }[] = [];
  private readonly lastShown = new Map<string, number>();
  private clock = 0;

  constructor(
    private readonly heads: (Vector3 | undefined)[],
    private readonly stage: Stage,
    private readonly quiet: string[] = [],
  ) {}

  launch({ agent, name, to }: Message): void {
    const from = this.heads[agent];
    const key = `${agent} ${name}`;
    const secondsSinceShown = this.clock - (this.lastShown.get(key) ?? -Infinity);
    if (!from || this.quiet.includes(name) || secondsSinceShown < QUIET_SECONDS) return;
    this.lastShown.set(key, this.clock);
    this.stage.anchors.floatText(name, from, "message");
    for (const listener of to) {
      const head = this.heads[listener];
      if (head) this.flights.push({ from: from.clone(), to: head, progress: 0, dots: 0 });
    }
  }

  clear(): void {
    this.flights = [];
  }

  update(seconds: number): void {
    this.clock += seconds;
    for (const flight of this.flights) {
      flight.progress = Math.min(1, flight.progress + seconds / FLIGHT_SECONDS);
      const length = flight.from.distanceTo(flight.to);
      const dots = Math.min(40, Math.max(8, length / DOT_SPACING));
      while (flight.dots < flight.progress * dots) {
        const along = flight.dots / dots;
        const place = new Vector3().lerpVectors(flight.from, flight.to, along);
        place.y += Math.sin(along * Math.PI) * (1 + length * 0.18);
        this.stage.particles.burst(place, "#ffffff", DOT);
        flight.dots += 1;
      }
    }
    this.flights = this.flights.filter(({ progress }) => progress < 1);
  }
}
