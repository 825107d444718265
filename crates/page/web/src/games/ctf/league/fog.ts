import { CanvasTexture, LinearFilter, type Material, Mesh, type Object3D, Vector4 } from "three";
import { type Bounds, measure } from "../../../stage/shapes";
import type { Fan } from "./sight";

const PIXELS_A_UNIT = 6;
const MOST_PIXELS = 768;
/** The map reaches this far beyond the level, so that its edge is always dark. */
const BORDER = 4;
/** Light goes half this far into a wall, so that the wall's face is lit. */
const SPILL = 0.7;
/** The ground is lit this far all round a fighter, so that none stands in the dark. */
const HALO = 1.4;

const FIND_PLACE = `
  vec4 fogPlace = vec4(transformed, 1.0);
  #ifdef USE_INSTANCING
    fogPlace = instanceMatrix * fogPlace;
  #endif
  onSightMap = ((modelMatrix * fogPlace).xz - sightMapArea.xy) / sightMapArea.zw;`;
const DARKEN = `
  float unseen = sightMapIsOn * (1.0 - texture2D(sightMap, onSightMap).r);
  float grey = dot(gl_FragColor.rgb, vec3(0.3, 0.55, 0.15));
  vec3 dusk = mix(gl_FragColor.rgb, vec3(grey), 0.6) * vec3(0.17, 0.21, 0.36);
  gl_FragColor.rgb = mix(gl_FragColor.rgb, dusk, unseen);`;

/** Dusk over all that a team does not see. What it sees is painted on a map, which the ground's materials read. */
export class Fog {
  private readonly canvas = document.createElement("canvas");
  private readonly pen: CanvasRenderingContext2D | null;
  private readonly map: CanvasTexture;
  private readonly area: Vector4;
  private readonly isOn = { value: 0 };

  constructor(bounds: Bounds) {
    const { width, depth, span } = measure(bounds);
    const [[left, top]] = bounds;
    this.area = new Vector4(left - BORDER, top - BORDER, width + 2 * BORDER, depth + 2 * BORDER);
    const scale = Math.min(PIXELS_A_UNIT, MOST_PIXELS / (span + 2 * BORDER));
    this.canvas.width = Math.ceil(this.area.width * scale);
    this.canvas.height = Math.ceil(this.area.height * scale);
    this.pen = this.canvas.getContext("2d");
    this.pen?.scale(this.canvas.width / this.area.width, this.canvas.height / this.area.height);
    this.pen?.translate(-this.area.x, -this.area.y);
    this.map = new CanvasTexture(this.canvas);
    this.map.flipY = false;
    this.map.generateMipmaps = false;
    this.map.minFilter = LinearFilter;
  }

  /** Lets the fog fall on an object, and on all that is in it. */
  cover(object: Object3D): void {
    object.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      const materials: Material[] = [part.material].flat();
      for (const material of materials) this.coverMaterial(material);
    });
  }

  lift(): void {
    this.isOn.value = 0;
  }

  /** Leaves only these fans in the light. */
  draw(fans: Fan[]): void {
    const { pen, area } = this;
    if (!pen) return;
    pen.fillStyle = "black";
    pen.fillRect(area.x, area.y, area.width, area.height);
    pen.fillStyle = "white";
    pen.strokeStyle = "white";
    pen.lineWidth = SPILL;
    pen.lineJoin = "round";
    for (const { eye, rim } of fans) {
      pen.beginPath();
      for (const [x, y] of [eye, ...rim]) pen.lineTo(x, y);
      pen.closePath();
      pen.fill();
      pen.stroke();
      pen.beginPath();
      pen.arc(eye[0], eye[1], HALO, 0, 2 * Math.PI);
      pen.fill();
    }
    this.map.needsUpdate = true;
    this.isOn.value = 1;
  }

  private coverMaterial(material: Material): void {
    material.addEventListener("dispose", () => this.map.dispose());
    material.onBeforeCompile = (shader) => {
      shader.uniforms.sightMap = { value: this.map };
      shader.uniforms.sightMapArea = { value: this.area };
      shader.uniforms.sightMapIsOn = this.isOn;
      shader.vertexShader = `uniform vec4 sightMapArea; varying vec2 onSightMap;
        ${append(shader.vertexShader, "#include <project_vertex>", FIND_PLACE)}`;
      shader.fragmentShader = `uniform sampler2D sightMap; uniform float sightMapIsOn; varying vec2 onSightMap;
        ${append(shader.fragmentShader, "#include <opaque_fragment>", DARKEN)}`;
    };
  }
}

function append(shader: string, line: string, code: string): string {
  return shader.replace(line, `${line}${code}`);
}
