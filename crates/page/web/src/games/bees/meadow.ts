import { CircleGeometry, Group, Mesh, MeshLambertMaterial, PlaneGeometry } from "three";
import type { BeesScenery } from "../../generated/bees";
import { countryside } from "../../stage/countryside";
import { type Bounds, Instances, matrixOf, measure, seededRandom } from "../../stage/shapes";
import { textured } from "../../stage/textures";
import { grassTuft, UNIT } from "./models";

const TUFTS = 260;

/** The field where flowers grow, the worn patch around the hive, and the woods beyond. */
export function drawMeadow(bounds: Bounds, { hive, hive_radius }: BeesScenery): Group {
  const { x, z, width, depth } = measure(bounds);
  const grass = new Mesh(
    new PlaneGeometry(width, depth).rotateX(-Math.PI / 2),
    textured(14 / Math.max(width, depth), paintGrass),
  );
  grass.position.set(x, 0, z);
  const patch = new Mesh(
    new CircleGeometry(hive_radius * UNIT * 1.5, 14).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: "#b4cf78" }),
  );
  patch.position.set(hive[0] * UNIT, 0.04, hive[1] * UNIT);
  grass.receiveShadow = true;
  patch.receiveShadow = true;

  const tufts = new Instances(grassTuft(), TUFTS);
  tufts.castShadow = false;
  const random = seededRandom(5);
  while (tufts.count < TUFTS) {
    const at: [number, number, number] = [x + (random() - 0.5) * width, 0, z + (random() - 0.5) * depth];
    tufts.put(matrixOf({ at, turn: [0, random() * 3, 0], scale: 0.8 + random() * 0.7 }));
  }
  return new Group().add(grass, patch, tufts, countryside(bounds));
}

function paintGrass(pen: CanvasRenderingContext2D): void {
  const random = seededRandom(3);
  pen.fillStyle = "#86c25f";
  pen.fillRect(0, 0, 128, 128);
  for (let blotch = 0; blotch < 26; blotch += 1) {
    const x = random() * 128;
    const y = random() * 128;
    const radius = 6 + random() * 14;
    pen.fillStyle = blotch % 2 ? "rgb(150 205 108 / 0.35)" : "rgb(122 184 86 / 0.3)";
    pen.beginPath();
    // Painted again past each edge, so that the picture tiles.
    for (const across of [-128, 0, 128]) {
      for (const down of [-128, 0, 128])
        pen.roundRect(x + across - radius, y + down - radius, radius * 2, radius * 2, radius);
    }
    pen.fill();
  }
}
