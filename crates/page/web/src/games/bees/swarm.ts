import { CircleGeometry, DoubleSide, Group, MathUtils, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { BeesScenery, BeesView } from "../../generated/bees";
import type { Moment } from "../../net/timeline";
import { reducedMotion } from "../../stage/quality";
import { Instances, matrixOf, type Pose, yawOf } from "../../stage/shapes";
import { beeBody, FLOWER_HEIGHT, HIVE_HEIGHT, pollenLoad, UNIT, wing } from "./models";
import { Trails } from "./trails";

/** See `BeesView.bees`. */
const BYTES_PER_BEE = 13;
/** More bees than this are simulated, but not drawn. */
const MOST_DRAWN = 20_000;
const SIZE = 1.15;
const HATCHING_TICKS = 12;
const WINGBEATS_PER_TICK = 0.37;

interface Flight {
  x: number;
  z: number;
  yaw: number;
  bank: number;
  /** From 0 to 1. */
  pace: number;
  load: number;
}

/** All the bees, in a fixed number of draw calls. */
export class Swarm {
  readonly root = new Group();
  readonly heads: Vector3[] = [];
  /** The mean share of top speed, as last drawn. */
  meanPace = 0;
  private bornAt: number[] = [];
  /** The bees that are there at this tick did not hatch in view. */
  private shownSince = 0;
  private readonly parts: Record<"bodies" | "wings" | "loads" | "shadows", Instances>;
  private readonly trails: Trails;
  private readonly most: number;
  private readonly place = new Vector3();
  private readonly body = new Matrix4();

  constructor(
    private readonly scenery: BeesScenery,
    private readonly hiveSize: number,
  ) {
    this.most = Math.min(scenery.max_bees, MOST_DRAWN);
    const gauze = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    const shadow = new CircleGeometry(0.5, 6).rotateX(-Math.PI / 2);
    this.parts = {
      bodies: new Instances(beeBody(), this.most),
      wings: new Instances(wing(), this.most * 2, new MeshBasicMaterial({ ...gauze, opacity: 0.85 })),
      loads: new Instances(pollenLoad(), this.most),
      shadows: new Instances(
        shadow,
        this.most,
        new MeshBasicMaterial({ ...gauze, color: "#14280f", opacity: 0.22 }),
      ),
    };
    // The sun's shadow would fall far from a flying bee. The one straight below shows where it is.
    this.parts.bodies.castShadow = false;
    this.parts.loads.castShadow = false;
    this.trails = this.most > 200 ? new Trails(this.most, 4, 5) : new Trails(this.most, 20, 2);
    this.root.add(...Object.values(this.parts), this.trails.root);
  }

  jump(tick: number): void {
    this.bornAt = [];
    this.shownSince = tick;
    this.heads.length = 0;
    this.trails.clear(tick);
  }

  draw({ before, after, blend, tick }: Moment<BeesView>): void {
    const from = viewOf(before.view.bees);
    const to = viewOf(after.view.bees);
    const count = Math.min(this.most, before.view.harvest.bees);
    for (const instances of Object.values(this.parts)) instances.empty();
    this.trails.begin(count, tick);
    this.meanPace = 0;
    for (let bee = 0; bee < count; bee += 1) {
      const flight = unpack(from, to, bee * BYTES_PER_BEE, blend);
      this.meanPace += flight.pace / count;
      this.pose(bee, flight, tick);
    }
  }

  private pose(bee: number, flight: Flight, tick: number): void {
    const { x, z, yaw, bank, pace, load } = flight;
    const { parts, place, body } = this;
    this.bornAt[bee] ??= tick < this.shownSince + HATCHING_TICKS ? -Infinity : tick;
    this.heads[bee] ??= new Vector3();
    const scale = SIZE * Math.min(1, 0.1 + (tick - this.bornAt[bee]) / HATCHING_TICKS);
    const bob = reducedMotion.matches ? 0 : Math.sin(tick / 5 + bee * 2.4) * 0.1;
    place.set(x, this.altitude(flight) + bob, z);
    this.heads[bee].set(x, place.y + SIZE, z);

    body.copy(matrixOf({ at: place.toArray(), turn: [bank, yaw, 0.25 - pace * 0.35], scale }));
    const onBody = (pose: Pose): Matrix4 => matrixOf(pose).premultiply(body);
    const beat = reducedMotion.matches
      ? 0.4
      : 0.5 + Math.sin((tick * WINGBEATS_PER_TICK + bee * 0.3) * Math.PI * 2) * 0.55;
    parts.bodies.put(body);
    parts.wings.put(onBody({ at: [0.05, 0.34, 0], turn: [-beat, 0, 0] }));
    parts.wings.put(onBody({ at: [0.05, 0.34, 0], turn: [Math.PI + beat, 0, 0] }));
    if (load > 0) parts.loads.put(onBody({ at: [-0.1, 0, 0], scale: 0.85 + 0.13 * Math.min(load, 6) }));
    parts.shadows.put(matrixOf({ at: [x, 0.1, z], scale }));
    this.trails.extend(bee, place, yaw);
  }

  /** The rules are flat. For the eye, a bee climbs with its speed, sinks onto a flower, and clears the hive. */
  private altitude({ x, z, pace }: Flight): number {
    const { hive } = this.scenery;
    const fromHive = Math.hypot(x - hive[0] * UNIT, z - hive[1] * UNIT) / this.hiveSize;
    const overHive = 1 - MathUtils.smoothstep(fromHive, 0.5, 6);
    return MathUtils.lerp(FLOWER_HEIGHT + 0.6 + pace * 0.9, HIVE_HEIGHT * this.hiveSize + 0.6, overHive);
  }
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function unpack(from: DataView, to: DataView, at: number, blend: number): Flight {
  const mix = (read: (bytes: DataView) => number): number => MathUtils.lerp(read(from), read(to), blend);
  const signed = (offset: number): number => mix((bytes) => bytes.getInt8(at + offset)) / 127;
  return {
    x: mix((bytes) => bytes.getFloat32(at, true)) * UNIT,
    z: mix((bytes) => bytes.getFloat32(at + 4, true)) * UNIT,
    yaw: yawOf([signed(8), signed(9)]),
    bank: signed(10),
    pace: mix((bytes) => bytes.getUint8(at + 11)) / 255,
    load: from.getUint8(at + 12),
  };
}
