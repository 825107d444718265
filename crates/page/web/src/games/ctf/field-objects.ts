import { BoxGeometry, Color, CylinderGeometry, Group, type Mesh, RingGeometry, type Vector3 } from "three";
import type { BaseView, CtfScenery, CtfView, Kind, Team } from "../../generated/ctf";
import type { Moment } from "../../net/timeline";
import { reducedMotion } from "../../stage/quality";
import { Instances, matrixOf, model, type Point, paint, part, solid } from "../../stage/shapes";
import type { Fighters } from "./fighters";
import { flag, kit, powerUp } from "./models";
import type { Perspective } from "./perspective";
import { KIT_COLOUR, POWER_COLOUR, sideOf, TEAM_COLOURS } from "./teams";

/** In a cage a flag is drawn lower, and with its pole to one side, so that its cloth fits. */
const CAGED = { scale: 0.9, aside: 0.95, height: -0.75 };

/** Bases, spawners, flags and items. */
export class FieldObjects {
  readonly root = new Group();
  /** The bases and the spawners. */
  readonly floor = new Group();
  private readonly flags: Record<Team, Mesh> = { red: solid(flag("red")), blue: solid(flag("blue")) };
  private readonly kits: Instances;
  private readonly powerUps: Instances;

  constructor(private readonly scenery: CtfScenery) {
    const { bases, base_radius, spawners } = scenery;
    this.kits = new Instances(kit(), spawners.length);
    const glowing = paint();
    glowing.emissive = new Color("#8a6000");
    this.powerUps = new Instances(powerUp(), spawners.length, glowing);
    const hasHiddenFlags = (scenery.league?.stands[0].length ?? 0) > 0;
    this.floor.add(
      ...bases.map((base) => drawBase(base, base_radius, !hasHiddenFlags)),
      drawSpawners(spawners, "kit"),
      drawSpawners(spawners, "power_up"),
    );
    this.root.add(this.floor, ...Object.values(this.flags), this.kits, this.powerUps);
  }

  /** The top of a flag's pole, unless the viewer does not know where it is. */
  flagPlace(team: Team): Vector3 | undefined {
    const { visible, position } = this.flags[team];
    return visible ? position.clone().setY(3) : undefined;
  }

  draw({ tick }: Moment<CtfView>, perspective: Perspective, fighters: Fighters): void {
    const { view } = perspective;
    const time = reducedMotion.matches ? 0 : tick / 30;
    for (const { team, at, carrier, home } of view.flags) {
      const mesh = this.flags[team];
      const head = carrier === null ? undefined : fighters.heads[carrier];
      const flutter = Math.sin(time * 3 + at[0]) * 0.18;
      const hideout = view.league?.hideouts[sideOf(team)];
      const isUnderCage = hideout?.has_flag === true && hideout.plate !== null;
      mesh.visible = perspective.knowsFlag(team);
      mesh.scale.setScalar(isUnderCage ? CAGED.scale : 1);
      if (isUnderCage) {
        mesh.position.set(at[0] - CAGED.aside, CAGED.height, at[1]);
        mesh.rotation.set(0, flutter, 0, "YZX");
      } else if (head && carrier !== null) {
        const yaw = fighters.yawOf(carrier);
        const height = 1.3 + fighters.heightOf(carrier);
        mesh.position.set(head.x - Math.cos(yaw) * 0.5, height, head.z + Math.sin(yaw) * 0.5);
        mesh.rotation.set(0, yaw + Math.PI + flutter, -0.45, "YZX");
      } else {
        mesh.position.set(at[0], 0, at[1]);
        mesh.rotation.set(0, flutter - 0.25, home ? 0 : -0.5, "YZX");
      }
    }
    this.kits.empty();
    this.powerUps.empty();
    for (const [index, at] of view.items.entries()) {
      const instances = this.scenery.spawners[index]?.[0] === "kit" ? this.kits : this.powerUps;
      const height = 0.95 + Math.sin(time * 2.5 + index) * 0.15;
      if (at && perspective.seesItem(index))
        instances.put(matrixOf({ at: [at[0], height, at[1]], turn: [0, time * 1.4 + index, 0] }));
    }
  }
}

/** Red's paving is round and blue's is square, like their fighters. */
function drawBase({ team, centre, flag_stand }: BaseView, radius: number, hasStand: boolean): Mesh {
  const colour = TEAM_COLOURS[team];
  const pale = new Color(colour).lerp(new Color("#fff6e8"), 0.55);
  const at = ([x, z]: Point, y: number): { at: [number, number, number] } => ({ at: [x, y, z] });
  const inlay = new RingGeometry(radius * 0.52, radius * 0.62, team === "red" ? 24 : 4).rotateX(-Math.PI / 2);
  const stand = team === "red" ? new CylinderGeometry(0.7, 0.85, 0.3, 10) : new BoxGeometry(1.4, 0.3, 1.4);
  const parts = [
    part(new CylinderGeometry(radius, radius, 0.06, 36), colour, at(centre, 0)),
    part(new CylinderGeometry(radius * 0.9, radius * 0.9, 0.1, 36), pale, at(centre, 0)),
    part(inlay, colour, at(centre, 0.07)),
  ];
  if (hasStand) parts.push(part(stand, "#d9d0bd", at(flag_stand, 0.15)));
  const mesh = solid(model(...parts));
  mesh.castShadow = false;
  return mesh;
}

function drawSpawners(spawners: [Kind, Point][], kind: Kind): Instances {
  const ring = new RingGeometry(0.8, 1.05, 8).rotateX(-Math.PI / 2);
  const pad = model(
    part(new CylinderGeometry(1.2, 1.3, 0.1, 8), "#d9d0bd"),
    part(ring, kind === "kit" ? KIT_COLOUR : POWER_COLOUR, { at: [0, 0.07, 0] }),
  );
  const pads = new Instances(pad, spawners.length);
  pads.castShadow = false;
  pads.receiveShadow = true;
  for (const [spawned, [x, z]] of spawners) {
    if (spawned === kind) pads.put(matrixOf({ at: [x, 0, z] }));
  }
  return pads;
}
