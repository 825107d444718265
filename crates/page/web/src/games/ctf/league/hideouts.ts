import { BoxGeometry, Color, CylinderGeometry, Group, type Mesh, MeshBasicMaterial, Vector3 } from "three";
import type { LeagueScenery, LeagueView, PressView, Team } from "../../../generated/ctf";
import { reducedMotion } from "../../../stage/quality";
import { Instances, matrixOf, type Point, solid } from "../../../stage/shapes";
import type { KeepOut } from "../fighters";
import type { Perspective } from "../perspective";
import { POWER_COLOUR, sideOf, TEAMS } from "../teams";
import { CAGE_HEIGHT, CAGE_RADIUS, cage, plate, stand } from "./models";

const CAGE_LIFT = 3;
const LIFT_SECONDS = 0.5;
/** A ring of this many lamps lights up round a plate as it is pressed. */
const LAMPS = 24;
const LAMP_COLOURS = {
  off: new Color("#1d2333"),
  right: new Color("#5dff8f"),
  wrong: new Color("#ff5a2a"),
  unknown: new Color(POWER_COLOUR),
};

export type Verdict = "right" | "wrong" | "unknown";

/** Whether a plate is the one that opens its side's cage, as far as the viewer knows. */
export function verdictOn(plate: number, owner: Team, perspective: Perspective): Verdict {
  if (!perspective.knowsPlate(owner)) return "unknown";
  return perspective.view.league?.hideouts[sideOf(owner)].plate === plate ? "right" : "wrong";
}

export function pressesInView(perspective: Perspective): PressView[] {
  return perspective.view.league?.presses.filter(({ agent }) => perspective.seesFighter(agent)) ?? [];
}

interface Cage {
  mesh: Mesh;
  /** From 0 when it is down to 1 when it is up. There is none before it is drawn, and after a jump in time. */
  lift: number | undefined;
  /** Where its sign hangs. */
  top: Vector3;
}

/** Stands, plates and cages. */
export class Hideouts {
  readonly root = new Group();
  /** The stands and the plates, which never move. */
  readonly floor = new Group();
  readonly cages: Record<Team, Cage> = { red: newCage("red"), blue: newCage("blue") };
  private readonly plateSize: number;
  private readonly lamps: Instances;
  private readonly fills: Instances;

  constructor(private readonly scenery: LeagueScenery) {
    this.plateSize = scenery.reach;
    for (const team of TEAMS) {
      const stands = new Instances(stand(team), scenery.stands[sideOf(team)].length);
      const plates = new Instances(plate(team), scenery.plates[sideOf(team)].length);
      for (const { at } of scenery.stands[sideOf(team)]) stands.put(matrixOf({ at: [at[0], 0, at[1]] }));
      for (const { at } of scenery.plates[sideOf(team)]) {
        plates.put(matrixOf({ at: [at[0], 0, at[1]], scale: [this.plateSize, 1, this.plateSize] }));
      }
      stands.receiveShadow = true;
      plates.receiveShadow = true;
      this.floor.add(stands, plates);
    }
    const plates = scenery.plates.flat().length;
    this.lamps = new Instances(new BoxGeometry(0.55, 0.16, 0.42), plates * LAMPS, new MeshBasicMaterial());
    this.fills = new Instances(new CylinderGeometry(1, 1, 0.28, 18), plates, new MeshBasicMaterial());
    this.root.add(this.floor, this.lamps, this.fills, this.cages.red.mesh, this.cages.blue.mesh);
  }

  jump(): void {
    for (const team of TEAMS) this.cages[team].lift = undefined;
  }

  /** The rules let a fighter walk through a cage, but it is drawn outside the bars. */
  get keepOuts(): KeepOut[] {
    const shown = Object.values(this.cages).filter(({ mesh }) => mesh.visible);
    return shown.map(({ mesh: { position }, lift = 0 }) => ({
      at: [position.x, position.z],
      radius: (CAGE_RADIUS + 0.55) * (1 - lift),
    }));
  }

  draw(league: LeagueView, perspective: Perspective, seconds: number): void {
    for (const owner of TEAMS) this.drawCage(owner, league, perspective, seconds);
    this.lamps.empty();
    this.fills.empty();
    for (const { owner, plate, progress } of pressesInView(perspective)) {
      const at = this.scenery.plates[sideOf(owner)][plate]?.at;
      if (at) this.drawPress(at, progress, LAMP_COLOURS[verdictOn(plate, owner, perspective)]);
    }
  }

  private drawCage(owner: Team, league: LeagueView, perspective: Perspective, seconds: number): void {
    const { at, plate, is_caged } = league.hideouts[sideOf(owner)];
    const cage = this.cages[owner];
    const goal = is_caged ? 0 : 1;
    const step = reducedMotion.matches ? 1 : seconds / LIFT_SECONDS;
    const earlier = cage.lift ?? goal;
    cage.lift = earlier + Math.max(-step, Math.min(step, goal - earlier));
    const height = 0.3 + CAGE_LIFT * cage.lift * (2 - cage.lift);
    cage.mesh.visible = plate !== null && perspective.knowsStand(owner);
    cage.mesh.position.set(at[0], height, at[1]);
    cage.top.set(at[0], height + CAGE_HEIGHT + 1, at[1]);
  }

  private drawPress([x, z]: Point, progress: number, colour: Color): void {
    const filled = 0.95 * this.plateSize * Math.sqrt(progress);
    this.fills.put(matrixOf({ at: [x, 0.14, z], scale: [filled, 1, filled] }), colour);
    const radius = 1.35 * this.plateSize + 0.45;
    for (let lamp = 0; lamp < LAMPS; lamp += 1) {
      const turn = Math.PI / 2 - (2 * Math.PI * lamp) / LAMPS;
      const pose = matrixOf({
        at: [x + radius * Math.cos(turn), 0.12, z - radius * Math.sin(turn)],
        turn: [0, turn, 0],
      });
      this.lamps.put(pose, lamp < progress * LAMPS ? colour : LAMP_COLOURS.off);
    }
  }
}

function newCage(team: Team): Cage {
  return { mesh: solid(cage(team)), lift: undefined, top: new Vector3() };
}
