import { Color, Group, type Object3D, Vector3 } from "three";
import type { CtfView, LeagueScenery, LeagueView, Team } from "../../../generated/ctf";
import type { Terrain } from "../../../generated/sim";
import { type Moment, TICKS_PER_SECOND } from "../../../net/timeline";
import { reducedMotion } from "../../../stage/quality";
import type { Point } from "../../../stage/shapes";
import type { Fighters } from "../fighters";
import type { Perspective } from "../perspective";
import { enemyOf, POWER_COLOUR, sideOf, TEAM_COLOURS, TEAMS } from "../teams";
import { Cones } from "./cones";
import { Fog } from "./fog";
import { Guides } from "./guides";
import { Hideouts } from "./hideouts";
import { type Fan, Sight } from "./sight";

/** With more fighters than this, cones would hide the ground. */
const MOST_CONES = 16;
const BESIDE = 4;
const GUIDE_COLOURS = {
  red: new Color(TEAM_COLOURS.red),
  blue: new Color(TEAM_COLOURS.blue),
  task: new Color(POWER_COLOUR),
  alarm: new Color("#ff5a2a"),
};

/** All that the league adds to the field. */
export class LeagueField {
  readonly root = new Group();
  readonly hideouts: Hideouts;
  /** Where each team's waiting fighter stands, for its caption. */
  readonly waiters: Record<Team, Vector3> = { red: new Vector3(), blue: new Vector3() };
  private readonly sight: Sight;
  private readonly cones: Cones;
  private readonly fog: Fog;
  private readonly guides = new Guides();

  /** The fog falls on the `ground`. */
  constructor(
    readonly scenery: LeagueScenery,
    terrain: Terrain,
    ground: Object3D[],
  ) {
    this.hideouts = new Hideouts(scenery);
    this.sight = new Sight(terrain, scenery);
    this.cones = new Cones(scenery.sight);
    this.fog = new Fog(terrain.bounds);
    for (const object of ground) this.fog.cover(object);
    this.root.add(this.hideouts.root, this.cones.root, this.guides.root);
  }

  /** It follows the fighters, which must be drawn first. */
  draw(moment: Moment<CtfView>, league: LeagueView, perspective: Perspective, fighters: Fighters): void {
    this.drawSight(perspective, fighters);
    this.guides.empty(reducedMotion.matches ? 0 : moment.tick / TICKS_PER_SECOND);
    for (const team of TEAMS) {
      if (!perspective.showsMindOf(team)) continue;
      this.drawWait(team, league, fighters);
      this.drawAlarm(enemyOf(team), league);
    }
    const [, ...way] = league.task?.way ?? [];
    const player = fighters.heads[moment.before.piloted ?? -1];
    if (player) this.drawWay([player.x, player.z], way, GUIDE_COLOURS.task);
  }

  private drawSight(perspective: Perspective, fighters: Fighters): void {
    const all = perspective.view.fighters;
    const hasCones = this.scenery.field_of_view < 360 && all.length <= MOST_CONES;
    const lit: Fan[] = [];
    this.cones.empty();
    for (const [agent, { team, respawn }] of all.entries()) {
      const isLight = team === perspective.team;
      if (respawn !== null || !perspective.seesFighter(agent) || !(isLight || hasCones)) continue;
      const { at, facing } = fighters.stanceOf(agent);
      const fan = this.sight.fanOf(at, facing);
      if (isLight) lit.push(fan);
      else this.cones.put(fan, team);
    }
    if (perspective.team) this.fog.draw(lit);
    else this.fog.lift();
  }

  private drawWait(team: Team, league: LeagueView, fighters: Fighters): void {
    const { wait } = league.knowledge[sideOf(team)];
    const waiter = fighters.heads[wait?.agent ?? -1];
    if (!wait || !waiter) return;
    const colour = GUIDE_COLOURS[team];
    const partner = fighters.heads[wait.partner ?? -1];
    // A caption hangs below its place, and would hide a cage that is just in front of the one who waits.
    const [cageX, cageZ] = league.hideouts[sideOf(enemyOf(team))].at;
    const isBesideCage = wait.needed_at !== null && Math.hypot(waiter.x - cageX, waiter.z - cageZ) < BESIDE;
    this.waiters[team].set(waiter.x, 0, isBesideCage ? Math.max(waiter.z, cageZ) : waiter.z);
    if (partner) {
      this.guides.tether(partner, waiter, colour);
      this.guides.trail([[partner.x, partner.z], ...wait.way], colour);
    }
    const isPressed = league.presses.some(({ agent }) => agent === wait.partner);
    if (wait.needed_at && !isPressed) this.guides.beacon(wait.needed_at, colour);
  }

  private drawAlarm(owner: Team, league: LeagueView): void {
    const { alarm } = league.hideouts[sideOf(owner)];
    const plate = this.scenery.plates[sideOf(owner)][alarm?.plate ?? -1];
    if (plate) this.guides.ripples(plate.at, GUIDE_COLOURS.alarm);
  }

  private drawWay(from: Point, way: Point[], colour: Color): void {
    const goal = way.at(-1);
    if (!goal) return;
    this.guides.trail([from, ...way], colour);
    this.guides.beacon(goal, colour);
  }
}
