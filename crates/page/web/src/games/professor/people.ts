import { CircleGeometry, Color, Group, Matrix4, MeshBasicMaterial, RingGeometry, Vector3 } from "three";
import type { ChaseScenery, ChaseView, Mover } from "../../generated/professor";
import type { Moment } from "../../net/timeline";
import { heightOnLink } from "../../stage/links";
import { reducedMotion } from "../../stage/quality";
import { Instances, matrixOf, mixPoints, type Point, type Pose, yawOf } from "../../stage/shapes";
import { seatColour } from "../../ui/seats";
import { arm, gown, groupColour, hoodie, professorHead, shoe, studentKit } from "./models";

export const SEATS = 8;
const MOST_STUDENTS_DRAWN = 5000;
const JUMP_HEIGHT = 1.7;
const SIZE_PER_RADIUS = 2.8;
/** The angle of a student's right arm from hanging down. */
const ARM = { ponder: 2.3, ask: 3 };

/** Professors and students, and the places that groups are heading for. */
export class People {
  readonly root = new Group();
  readonly heads: Vector3[] = Array.from({ length: SEATS }, () => new Vector3(0, -1000, 0));
  private readonly gaits: { stride: number; yaw: number }[] = [];
  private readonly parts: Record<
    "gowns" | "heads" | "hoodies" | "kits" | "arms" | "shoes" | "shadows" | "marks",
    Instances
  >;
  private readonly size: number;
  private readonly body = new Matrix4();
  private readonly tint = new Color();

  constructor(private readonly scenery: ChaseScenery) {
    const students = Math.min(scenery.max_students, MOST_STUDENTS_DRAWN);
    const flat = (color: string, opacity: number): MeshBasicMaterial =>
      new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
    this.size = scenery.physics.radius * SIZE_PER_RADIUS;
    this.parts = {
      gowns: new Instances(gown(), SEATS),
      heads: new Instances(professorHead(), SEATS),
      hoodies: new Instances(hoodie(), students),
      kits: new Instances(studentKit(), students),
      arms: new Instances(arm(), students),
      shoes: new Instances(shoe(), 2 * (students + SEATS)),
      shadows: new Instances(
        new CircleGeometry(0.55, 12).rotateX(-Math.PI / 2),
        students + SEATS,
        flat("#14280f", 0.25),
      ),
      marks: new Instances(
        new RingGeometry(1.1, 1.55, 4).rotateX(-Math.PI / 2),
        Math.min(scenery.groups, 256),
        flat("#ffffff", 0.9),
      ),
    };
    this.root.add(...Object.values(this.parts));
  }

  /** `own` is the predicted professor of this page's player, and where to draw it. */
  draw(
    { before, after, blend, tick }: Moment<ChaseView>,
    own: { mover: Mover; at: Point } | undefined,
  ): void {
    for (const instances of Object.values(this.parts)) instances.empty();
    for (const [seat, from] of before.view.professors.entries()) {
      // Being put back after a fall is a jump, not a walk.
      const to = from?.mover.fallen === 0 ? (after.view.professors[seat] ?? from) : from;
      if (own && seat === before.piloted) {
        this.drawProfessor(seat, own.mover, own.at, 0);
      } else if (from && to) {
        const at = mixPoints(from.mover.at, to.mover.at, blend);
        this.drawProfessor(seat, from.mover, at, tick - before.tick);
      }
    }
    const students = before.view.students.slice(0, MOST_STUDENTS_DRAWN);
    const links = new Map(before.view.on_links?.map((onLink) => [onLink.agent, onLink]));
    for (const [index, [at, facing, pose, group]] of students.entries()) {
      const [nextAt, nextFacing] = after.view.students[index] ?? [at, facing];
      const nod = pose === "ponder" && !reducedMotion.matches ? Math.sin(tick / 9 + index) * 0.1 + 0.12 : 0;
      const yaw = yawOf(mixPoints(facing, nextFacing, blend));
      const place = mixPoints(at, nextAt, blend);
      const height = heightOnLink(links.get(SEATS + index), place);
      const swing = this.stand(SEATS + index, place, height, yaw, nod);
      this.tint.set(groupColour(group));
      this.parts.hoodies.put(this.body, this.tint);
      this.parts.kits.put(this.body);
      this.parts.arms.put(
        this.onBody({ at: [0, 0.92, 0.42], turn: [0, 0, pose === "walk" ? swing : ARM[pose]] }),
        this.tint,
      );
    }
    for (const [group, [x, z]] of before.view.marks) {
      const turn = reducedMotion.matches ? group : tick / 14 + group;
      this.parts.marks.put(
        matrixOf({ at: [x, 0.12, z], turn: [0, turn, 0] }),
        this.tint.set(groupColour(group)),
      );
    }
  }

  private drawProfessor(seat: number, mover: Mover, at: Point, ticksSince: number): void {
    const { jump_ticks, fall_ticks } = this.scenery.physics;
    const inAir = Math.max(0, mover.airborne - ticksSince) / jump_ticks;
    const sunk = mover.fallen > 0 ? Math.min(1.9, (fall_ticks - mover.fallen + ticksSince) * 0.3) : 0;
    const speed = Math.hypot(...mover.velocity);
    const yaw = speed > 0.3 ? yawOf(mover.velocity) : (this.gaits[seat]?.yaw ?? -Math.PI / 2);
    this.stand(seat, at, 4 * inAir * (1 - inAir) * JUMP_HEIGHT - sunk, yaw, -speed * 0.03);
    this.parts.gowns.put(this.body, this.tint.set(seatColour(seat)));
    this.parts.heads.put(this.body);
  }

  /** Sets `body`, and draws the feet and the shadow. Returns how far the limbs have swung. */
  private stand(agent: number, [x, z]: Point, height: number, yaw: number, lean: number): number {
    this.heads[agent] ??= new Vector3(x, 0, z);
    this.gaits[agent] ??= { stride: 0, yaw };
    const head = this.heads[agent];
    const gait = this.gaits[agent];
    const walked = Math.hypot(x - head.x, z - head.z);
    // At rest the feet come together.
    gait.stride = walked > 0.004 ? gait.stride + walked * 3 : Math.round(gait.stride / Math.PI) * Math.PI;
    gait.yaw = yaw;
    const swing = Math.sin(gait.stride);
    const bob = reducedMotion.matches ? 0 : Math.abs(swing) * 0.1;
    head.set(x, Math.max(height, -1) + this.size * (agent < SEATS ? 2.2 : 1.75), z);
    this.body.copy(matrixOf({ at: [x, height + bob, z], turn: [0, yaw, lean], scale: this.size }));
    for (const side of [-1, 1])
      this.parts.shoes.put(this.onBody({ at: [side * swing * 0.3, 0, side * 0.17] }));
    if (height >= 0) this.parts.shadows.put(matrixOf({ at: [x, 0.1, z], scale: this.size }));
    return swing * 0.8;
  }

  private onBody(pose: Pose): Matrix4 {
    return matrixOf(pose).premultiply(this.body);
  }
}
