import type { ComponentChildren } from "preact";
import { Group, type Vector3 } from "three";
import type { CtfEvent, CtfScenery, CtfView, Team } from "../../generated/ctf";
import type { Frame, Terrain } from "../../generated/sim";
import type { Moment, Timed } from "../../net/timeline";
import type { Bounds } from "../../stage/shapes";
import { drawTerrain } from "../../stage/terrain";
import type { MatchContext, MatchPage, MatchWords, Sides } from "../game";
import { cue, cueDiscovery } from "./cues";
import { EventFeed, fighterName } from "./event-feed";
import { FieldObjects } from "./field-objects";
import { Fighters } from "./fighters";
import { Hud } from "./Hud";
import { LeagueField } from "./league/field";
import { Signs } from "./league/Signs";
import { leagueWords } from "./league/words";
import { newsOf } from "./news";
import { Outcome } from "./Outcome";
import { Perspective } from "./perspective";
import { FighterTags } from "./Tags";
import { enemyOf, sideOf, TEAM_NAMES, TEAMS } from "./teams";

/** The teams take turns in the list of fighters. */
const SIDES: Sides = { names: TEAMS.map((team) => TEAM_NAMES[team]), of: (agent) => agent % TEAMS.length };
/** In pixels, for the sign of a cage at the far edge. */
const CAGE_HEADROOM = 30;
/** A level that reaches further than this beyond the bases is not framed whole, or the fighters would be specks. */
const MARGIN = 34;

function areaOfPlay({ terrain, bases }: CtfScenery): Bounds {
  const [[left, top], [right, bottom]] = terrain.bounds;
  const xs = bases.map(({ centre }) => centre[0]);
  const ys = bases.map(({ centre }) => centre[1]);
  return [
    [Math.max(left, Math.min(...xs) - MARGIN), Math.max(top, Math.min(...ys) - MARGIN)],
    [Math.min(right, Math.max(...xs) + MARGIN), Math.min(bottom, Math.max(...ys) + MARGIN)],
  ];
}

export class CtfPage implements MatchPage<CtfView, CtfEvent & Timed> {
  readonly root = new Group();
  readonly unit = 1;
  readonly bounds: Bounds;
  readonly terrain: Terrain;
  readonly heads: (Vector3 | undefined)[];
  readonly headroom?: number;
  readonly sides?: Sides;
  readonly words?: MatchWords;
  private readonly fighters: Fighters;
  private readonly objects: FieldObjects;
  private readonly league?: LeagueField;
  /** There is a feed for everything, and one for each team's view, so that a switch of view also switches the past. */
  private readonly feeds = new Map<Team | undefined, EventFeed>();
  private latest: CtfView | undefined;
  /** The view that was drawn before the latest, unless there was a jump in time between them. */
  private earlier: CtfView | undefined;
  private hasJumped = false;

  constructor(
    private readonly scenery: CtfScenery,
    private readonly context: MatchContext,
  ) {
    this.fighters = new Fighters(scenery.fighters, scenery.radius);
    this.objects = new FieldObjects(scenery);
    this.bounds = areaOfPlay(scenery);
    this.terrain = scenery.terrain;
    this.heads = this.fighters.heads;
    const ground = drawTerrain(scenery.terrain);
    this.root.add(ground, this.objects.root, this.fighters.root);
    this.feeds.set(undefined, new EventFeed(scenery));
    if (scenery.league) {
      this.league = new LeagueField(scenery.league, scenery.terrain, [ground, this.objects.floor]);
      this.root.add(this.league.root);
      this.headroom = CAGE_HEADROOM;
      this.sides = SIDES;
      this.words = leagueWords(scenery.league);
      for (const team of TEAMS) this.feeds.set(team, new EventFeed(scenery));
    }
  }

  draw(moment: Moment<CtfView>, seconds: number): void {
    const { view, tick } = moment.before;
    const perspective = new Perspective(view, this.shownTeam);
    const { league } = perspective.view;
    if (league) this.league?.hideouts.draw(league, perspective, seconds);
    this.fighters.draw(moment, perspective, this.league?.hideouts.keepOuts ?? []);
    this.objects.draw(moment, perspective, this.fighters);
    if (league) this.league?.draw(moment, league, perspective, this.fighters);
    if (view === this.latest) return;
    this.earlier = this.hasJumped ? undefined : this.latest;
    this.latest = view;
    this.hasJumped = false;
    for (const team of TEAMS) this.tellOfDiscoveries(team, tick);
  }

  show(event: CtfEvent & Timed, isFresh: boolean): void {
    const { latest, earlier } = this;
    if (!latest) return;
    for (const [team, feed] of this.feeds) {
      const before = new Perspective(earlier ?? latest, team);
      const news = newsOf(
        event,
        before,
        new Perspective(latest, team),
        this.scenery.league?.quiet_thefts === true,
      );
      if (!news) continue;
      feed.add(news, latest.fighters);
      if (isFresh && team === this.shownTeam) cue(event, this.context, this.fighters, this.objects);
    }
  }

  jump(): void {
    this.hasJumped = true;
    for (const feed of this.feeds.values()) feed.jump();
    this.fighters.jump();
    this.league?.hideouts.jump();
  }

  agentName(agent: number): string {
    return fighterName(this.latest?.fighters[agent]);
  }

  advice(frame: Frame<CtfView>): string | undefined {
    return frame.view.league?.task?.text;
  }

  tags(frame: Frame<CtfView>): ComponentChildren {
    const shared = {
      anchors: this.context.anchors,
      perspective: new Perspective(frame.view, this.shownTeam),
    };
    const { league } = shared.perspective.view;
    return (
      <>
        <FighterTags {...shared} scenery={this.scenery} frame={frame} heads={this.fighters.allHeads} />
        {league && this.league && <Signs {...shared} field={this.league} league={league} />}
      </>
    );
  }

  hud(frame: Frame<CtfView>): ComponentChildren {
    return (
      <Hud
        context={this.context}
        scenery={this.scenery}
        frame={frame}
        perspective={new Perspective(frame.view, this.shownTeam)}
        feed={this.feeds.get(this.shownTeam)?.lines.value ?? []}
      />
    );
  }

  result(frame: Frame<CtfView>): ComponentChildren {
    return frame.result && <Outcome result={frame.result} tieBreak={frame.view.league?.tie_break} />;
  }

  /** The team whose view is on show, if any. */
  private get shownTeam(): Team | undefined {
    return this.league && TEAMS[this.context.viewpoint.value ?? -1];
  }

  /** To find something out is no event of the match, since it changes nothing there. But it is news to a viewer. */
  private tellOfDiscoveries(team: Team, tick: number): void {
    const knew = this.earlier?.league?.knowledge[sideOf(team)];
    const knows = this.latest?.league?.knowledge[sideOf(team)];
    if (!knew || !knows) return;
    const tell = (text: string): void => {
      for (const viewer of [undefined, team])
        this.feeds.get(viewer)?.addLine({ team, icon: "eye", text }, tick);
    };
    if (knows.knows_stand && !knew.knows_stand) {
      const owner = enemyOf(team);
      tell(`${TEAM_NAMES[team]} found the ${owner} flag`);
      if (this.shownTeam !== owner) cueDiscovery(owner, this.context, this.objects);
    }
    if (knew.overlooks_theft && !knows.overlooks_theft && knows.theft !== null) tell(knows.theft);
  }
}
