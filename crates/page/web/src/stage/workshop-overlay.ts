import {
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MeshBasicMaterial,
  RingGeometry,
  Vector3,
} from "three";
import { PlaceMarkers } from "./place-markers";
import { Instances, matrixOf, type Point } from "./shapes";

const MOST_GHOSTS = 64;

/** What the workshop draws on the ground: the navigation mesh, a brain's places, and the agents of the unedited match. */
export class WorkshopOverlay {
  readonly root = new Group();
  readonly places = new PlaceMarkers();
  readonly mesh = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: "#0c3a66", opacity: 0.35, transparent: true, depthWrite: false }),
  );
  readonly ghosts = new Instances(
    new RingGeometry(0.55, 0.85, 20).rotateX(-Math.PI / 2),
    MOST_GHOSTS,
    new MeshBasicMaterial({ color: "#ff5fd0" }),
  );

  constructor() {
    this.root.add(this.mesh, this.ghosts, this.places.root);
    this.root.visible = false;
  }

  showMesh(triangles: [Point, Point, Point][]): void {
    const endsOfEdges = triangles.flatMap(([a, b, c]) => [a, b, b, c, c, a]);
    const ends = endsOfEdges.map(([x, z]) => new Vector3(x, 0.1, z));
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry().setFromPoints(ends);
  }

  /** `unit` is the size on the stage of one unit of the game. */
  showGhosts(places: Point[], unit: number): void {
    this.mesh.scale.set(unit, 1, unit);
    this.ghosts.empty();
    for (const [x, z] of places) this.ghosts.put(matrixOf({ at: [x * unit, 0.14, z * unit] }));
  }
}
