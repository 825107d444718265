import { PerspectiveCamera, Plane, Raycaster, Spherical, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { reducedMotion } from "./quality";
import { type Bounds, measure, type Point } from "./shapes";

/** From straight above, in radians. */
const TILT = 0.78;
const TOUR_TILT = 1.22;
const FOLLOW_DISTANCE = 38;
/** Pixels at the top and the bottom that the page's bars cover. */
const COVERED = { top: 64, topOnAPhone: 200, bottom: 62, bottomOnAPhone: 106 };
const GROUND = new Plane(new Vector3(0, 1, 0));

/** Orbits, pans and zooms; frames a level; follows an agent. */
export class Camera {
  readonly lens = new PerspectiveCamera(32);
  private readonly orbit: OrbitControls;
  private bounds: Bounds = [
    [0, 0],
    [1, 1],
  ];
  /** Pixels to leave above the level, beside those that the bars cover. */
  private headroom = 0;
  private followed: Vector3 | undefined;
  /** The distance that it is gliding to. */
  private zoomGoal: number | undefined;
  private isUntouched = true;
  private touring = false;

  constructor(private readonly host: HTMLElement) {
    this.orbit = new OrbitControls(this.lens, host);
    this.orbit.maxPolarAngle = 1.42;
    this.orbit.screenSpacePanning = false;
    this.orbit.autoRotateSpeed = 0.3;
    // A click also starts and ends a gesture, but moves nothing.
    const grabbedAt = new Vector3();
    this.orbit.addEventListener("start", () => {
      grabbedAt.copy(this.lens.position);
      this.zoomGoal = undefined;
    });
    this.orbit.addEventListener("end", () => {
      if (grabbedAt.distanceTo(this.lens.position) >= 0.5) this.isUntouched = false;
    });
  }

  /** On the title screen it circles slowly, low enough to see the sky. */
  set isTouring(touring: boolean) {
    if (touring === this.touring) return;
    this.touring = touring;
    this.reset();
  }

  /** A restart on the same level keeps the view that the user chose. */
  frame(bounds: Bounds, headroom: number): void {
    this.headroom = headroom;
    const isSameLevel = String(bounds) === String(this.bounds);
    this.bounds = bounds;
    if (!isSameLevel || this.isUntouched || this.followed) this.reset();
  }

  resize(): void {
    this.lens.aspect = this.host.clientWidth / Math.max(1, this.host.clientHeight);
    this.lens.updateProjectionMatrix();
    if (this.isUntouched && !this.followed) this.reset();
  }

  reset(): void {
    const { x, z, width, depth, span } = measure(this.bounds);
    this.followed = undefined;
    this.zoomGoal = undefined;
    this.isUntouched = true;
    this.orbit.autoRotate = this.touring && !reducedMotion.matches;
    this.orbit.minDistance = Math.min(8, span / 2);
    this.orbit.maxDistance = span * 6;
    this.orbit.maxTargetRadius = span;
    this.lens.near = span / 50;
    this.lens.far = span * 16;
    this.lens.fov = this.touring || this.lens.aspect < 1 ? 48 : 32;
    this.lens.updateProjectionMatrix();
    this.orbit.cursor.set(x, 0, z);
    this.orbit.target.set(x, 0, z);
    if (this.touring) {
      this.place(new Spherical(span * 0.78, TOUR_TILT, 0.5));
    } else {
      // On a tall screen, the long side of the level runs up it.
      const isUpright = this.lens.aspect < 1;
      const tilt = isUpright ? TILT / 2 : TILT;
      const turn = isUpright && width > depth ? -Math.PI / 2 : 0;
      this.fit(new Spherical(span, tilt, turn));
    }
  }

  follow(target: Vector3 | undefined): void {
    if (target && !this.followed) this.zoomGoal = Math.min(FOLLOW_DISTANCE, this.orbit.getDistance());
    this.followed = target;
  }

  /** For the keyboard: slides along the ground, turns by radians, and multiplies the distance. */
  nudge(slide: Point, turn: number, zoom: number): void {
    const view = this.view();
    const [x, z] = this.onGround(slide);
    this.orbit.target.add(new Vector3(x, 0, z).multiplyScalar(view.radius));
    this.place(view.set(view.radius * zoom, view.phi, view.theta + turn));
    this.isUntouched = false;
    this.zoomGoal = undefined;
  }

  /** The direction on the ground of a direction on the screen. */
  onGround([right, down]: Point): Point {
    const turn = this.orbit.getAzimuthalAngle();
    return [right * Math.cos(turn) + down * Math.sin(turn), down * Math.cos(turn) - right * Math.sin(turn)];
  }

  /** The place on the ground under a pixel. */
  groundAt([x, y]: Point): Point | undefined {
    const caster = new Raycaster();
    const across = (x / this.host.clientWidth) * 2 - 1;
    const up = 1 - (y / this.host.clientHeight) * 2;
    caster.setFromCamera(new Vector2(across, up), this.lens);
    const hit = caster.ray.intersectPlane(GROUND, new Vector3());
    return hit ? [hit.x, hit.z] : undefined;
  }

  /** The pixel that shows a place, unless it is behind the camera. */
  pixelOf(place: Vector3): Point | undefined {
    const { x, y, z } = place.clone().project(this.lens);
    if (z > 1) return undefined;
    return [((x + 1) / 2) * this.host.clientWidth, ((1 - y) / 2) * this.host.clientHeight];
  }

  update(seconds: number): void {
    if (this.followed) {
      const ease = reducedMotion.matches ? 1 : 1 - Math.exp(-5 * seconds);
      const view = this.view();
      view.radius += ((this.zoomGoal ?? view.radius) - view.radius) * ease;
      this.orbit.target.lerp(this.followed.clone().setY(0), ease);
      this.place(view);
    }
    this.orbit.update(Math.min(seconds, 0.2));
    this.lens.updateMatrixWorld();
  }

  private view(): Spherical {
    return new Spherical().setFromVector3(this.lens.position.clone().sub(this.orbit.target));
  }

  private place(view: Spherical): void {
    this.lens.position.setFromSpherical(view).add(this.orbit.target);
    this.lens.lookAt(this.orbit.target);
    this.lens.updateMatrixWorld();
  }

  /** Perspective has no neat formula for this, so it measures the level on the screen and corrects, repeatedly. */
  private fit(view: Spherical): void {
    const [[left, top], [right, bottom]] = this.bounds;
    const corners = [left, right].flatMap((x) => [top, bottom].map((z) => new Vector3(x, 0, z)));
    const height = Math.max(this.host.clientHeight, 200);
    const isOnAPhone = this.lens.aspect < 1 && height > 500;
    const covered = isOnAPhone ? COVERED.topOnAPhone : COVERED.top;
    const below = isOnAPhone ? COVERED.bottomOnAPhone : COVERED.bottom;
    const above = covered + Math.min(this.headroom, height / 7);
    const room = 1 - (above + below) / height;
    const middle = (below - above) / height;
    const away = new Vector3(-Math.sin(view.theta), 0, -Math.cos(view.theta));
    view.radius *= 4;
    for (let round = 0; round < 24; round += 1) {
      this.place(view);
      const seen = corners.map((corner) => corner.clone().project(this.lens));
      const low = Math.min(...seen.map(({ y }) => y));
      const high = Math.max(...seen.map(({ y }) => y));
      const excess = Math.max((high - low) / 2 / room, ...seen.map(({ x }) => Math.abs(x) / 0.98));
      this.orbit.target.addScaledVector(away, ((high + low) / 2 - middle) * view.radius * 0.2);
      view.radius *= Math.sqrt(excess);
    }
    this.place(view);
  }
}
