import {
  BackSide,
  BufferAttribute,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  type Scene,
  SphereGeometry,
} from "three";
import { type Bounds, measure } from "./shapes";

const HORIZON = new Color("#dff0ea");
const ZENITH = new Color("#4f9fe8");

/** One warm sun, the sky, and the haze that hides where the land ends. */
export class Daylight {
  private readonly sun = new DirectionalLight("#fff0d4", 2.3);
  private readonly sky = skyDome();
  private readonly haze = new Fog(HORIZON);

  constructor(scene: Scene) {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.radius = 2.5;
    this.sun.shadow.intensity = 0.75;
    scene.fog = this.haze;
    scene.background = HORIZON;
    scene.add(this.sun, this.sun.target, this.sky, new HemisphereLight("#dcecff", "#c4b98a", 1.55));
  }

  cover(bounds: Bounds): void {
    const { x, z, span } = measure(bounds);
    this.sun.position.set(x - span * 0.55, span, z + span * 0.35);
    this.sun.target.position.set(x, 0, z);
    const reach = span * 0.95;
    const { camera } = this.sun.shadow;
    camera.left = -reach;
    camera.right = reach;
    camera.top = reach;
    camera.bottom = -reach;
    camera.far = span * 3;
    camera.updateProjectionMatrix();
    this.sun.shadow.normalBias = span / 700;
    this.sky.position.set(x, 0, z);
    this.sky.scale.setScalar(span * 8);
    this.haze.near = span * 2.4;
    this.haze.far = span * 7;
  }
}

function skyDome(): Mesh {
  const dome = new SphereGeometry(1, 16, 12, 0, Math.PI * 2, 0, Math.PI / 2);
  const heights = dome.getAttribute("position");
  const colours = Array.from({ length: heights.count }, (_, vertex) => {
    const blueness = Math.min(1, heights.getY(vertex) * 4);
    return HORIZON.clone().lerp(ZENITH, blueness).toArray();
  });
  dome.setAttribute("color", new BufferAttribute(new Float32Array(colours.flat()), 3));
  return new Mesh(dome, new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false }));
}
