//! What one agent knows.

use std::sync::Arc;

use hivestate_brain::ThingId;
use hivestate_nav::{Point, Progress};
use hivestate_sim::{AgentId, Observation, Seen, Sightings, Ticks};

use super::field::Spawner;
use super::state::Flag;
use super::things::index_of;
use super::{Ctf, HideoutClues, Kind, Mood, Scoring, Team};
use crate::distance;
use crate::ways::Ways;

/// What one agent senses and remembers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CtfObservation {
    /// The agent itself.
    pub me: Seen<Details>,
    /// Agents of the other team.
    pub enemies: Sightings<Details>,
    /// The other agents of its own team.
    pub friends: Sightings<Details>,
    /// The flags, carried or not.
    pub flags: Sightings<Details>,
    /// Kits on the ground.
    pub kits: Sightings<Details>,
    /// Power-ups on the ground.
    pub power_ups: Sightings<Details>,
    /// Its team.
    pub team: Team,
    /// The leader of its team.
    pub leader: ThingId,
    /// How many of its teammates are alive, in view or not.
    pub living_teammates: u32,
    /// The kits in its inventory.
    pub kits_held: u32,
    /// The power-ups in its inventory.
    pub power_ups_held: u32,
    /// The empty slots of its inventory.
    pub free_slots: u32,
    /// How long its power-up still lasts.
    pub power_left: Ticks,
    /// Whether its move has reached its goal.
    pub has_arrived: bool,
    /// Whether other agents are in its way.
    pub is_blocked: bool,
    /// Whether it is in its own base.
    pub is_in_base: bool,
    /// The centre of its own base.
    pub own_base: Point,
    /// The centre of the enemy's base.
    pub enemy_base: Point,
    /// Where its team's flag is when it is home.
    pub own_flag_stand: Point,
    /// Where the enemy's flag is when it is home. While that is hidden, it is the centre of their base.
    pub enemy_flag_stand: Point,
    /// Whether its team's flag is home. Everybody knows this, wherever they are. With `quiet_thefts`, it is true
    /// unless the agent has seen otherwise.
    pub own_flag_home: bool,
    /// Whether the enemy's flag is home.
    pub enemy_flag_home: bool,
    /// Its team's points.
    pub score: u32,
    /// The enemy's points.
    pub enemy_score: u32,
    /// The time since the start.
    pub time: Ticks,
    /// The time until the end.
    pub time_left: Ticks,
    /// What it knows of stands, plates and cages.
    pub clues: HideoutClues,
    pub(super) rules: Rules,
    spawners: Option<Arc<[Spawner]>>,
    ways: Option<Arc<Ways>>,
}

/// The settings that a strategy depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rules {
    pub is_hold: bool,
    pub needs_own_flag: bool,
    pub team_size: u32,
    pub max_hp: f32,
    pub base_radius: f32,
    pub reach: f32,
    pub has_narrow_view: bool,
}

/// What there is to see of a thing. What does not apply to its kind is `None` or false.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// What sort of thing it is.
    pub kind: Kind,
    /// Whether it is a teammate, or the team's own flag.
    pub ours: bool,
    /// An agent's number in its team, or an item's among those of its kind, counting from 1.
    pub number: Option<u32>,
    /// Its velocity, in units a second.
    pub velocity: Point,
    /// Whether it is near enough to attack.
    pub in_range: bool,
    /// Whether it is near enough to collect.
    pub in_reach: bool,
    /// An agent's health.
    pub hp: Option<f32>,
    /// An agent's mood.
    pub mood: Option<Mood>,
    /// Whether an agent carries a flag.
    pub has_flag: bool,
    /// Whether an agent's power-up is at work.
    pub powered: bool,
    /// Who carries a flag.
    pub carrier: Option<ThingId>,
    /// Whether a flag is home.
    pub home: bool,
    /// Whether a teammate has claimed an item.
    pub claimed: bool,
    /// Where an agent looks, as a direction of length 1.
    pub facing: Option<Point>,
    /// Whether a blow at an agent would come from behind it.
    pub back_turned: bool,
    /// Whether a flag is in a cage that is shut.
    pub caged: bool,
}

impl Observation for CtfObservation {
    type Details = Details;

    fn here(&self) -> Point {
        self.me.position
    }

    fn thing(&self, id: ThingId) -> Option<&Seen<Details>> {
        let sightings = match Kind::of(id)? {
            Kind::Fighter if id == self.me.id => return Some(&self.me),
            Kind::Fighter if Team::of(AgentId(id.0)) == self.team => &self.friends,
            Kind::Fighter => &self.enemies,
            Kind::Flag => &self.flags,
            Kind::Kit => &self.kits,
            Kind::PowerUp => &self.power_ups,
        };
        sightings.get(id)
    }

    fn forget(&mut self) {
        self.enemies.clear();
        self.friends.clear();
        self.flags.clear();
        self.kits.clear();
        self.power_ups.clear();
    }
}

impl CtfObservation {
    /// A team's flag, if it is in view or remembered.
    pub fn flag_of(&self, team: Team) -> Option<&Seen<Details>> {
        self.flags.get(Kind::Flag.thing(team.index()))
    }

    /// The items and flags in view that nobody holds, and that are in no cage.
    pub fn collectables(&self) -> impl Iterator<Item = &Seen<Details>> {
        let is_free = |flag: &&Seen<Details>| flag.details.carrier.is_none() && !flag.details.caged;
        let flags = self.flags.in_view().iter().filter(is_free);
        flags.chain(self.kits.in_view()).chain(self.power_ups.in_view())
    }

    /// Every place where items of this kind appear, in view or not. `kit 1` appears at the first of those for kits.
    pub fn spawners(&self, kind: Kind) -> impl Iterator<Item = Point> {
        let all = self.spawners.as_deref().unwrap_or_default();
        // Those of one kind lie together, so a list of places is read without a search for each.
        let first = all.partition_point(|spawner| (spawner.kind as u8) < kind as u8);
        let end = all.partition_point(|spawner| spawner.kind as u8 <= kind as u8);
        all[first..end].iter().map(|spawner| spawner.at)
    }

    /// The nearest place where items of this kind appear, in view or not.
    pub fn nearest_spawner(&self, kind: Kind) -> Option<Point> {
        let places = self.spawners(kind);
        places.min_by(|&one, &other| distance(one, self.here()).total_cmp(&distance(other, self.here())))
    }

    /// Whether the agent has a thing of this kind.
    pub fn holds(&self, kind: Kind) -> bool {
        match kind {
            Kind::Fighter => false,
            Kind::Flag => self.me.details.has_flag,
            Kind::Kit => self.kits_held > 0,
            Kind::PowerUp => self.power_ups_held > 0,
        }
    }

    /// The far end of a link that starts underfoot, and leads roughly in this direction.
    pub(super) fn link_ahead(&self, heading: Point) -> Option<Point> {
        self.ways.as_ref()?.link_ahead(self.here(), heading)
    }

    pub(super) fn update(&mut self, game: &Ctf, agent: AgentId) {
        self.look_around(game, agent);
        self.take_stock(game, agent);
        self.read_scoreboard(game);
        if game.has_hideouts() {
            let sees_enemy_flag = self.flag_of(self.team.enemy()).is_some_and(Seen::is_visible);
            self.clues.update(game, agent, sees_enemy_flag);
        }
        if game.settings.quiet_thefts {
            self.overlook_unseen_theft(game, agent);
        }
    }

    fn overlook_unseen_theft(&mut self, game: &Ctf, agent: AgentId) {
        let is_untouched = self.own_flag_home && !self.clues.own_cage_open;
        let sees_flag_away = self.flag_of(self.team).is_some_and(|flag| !flag.details.home);
        if (is_untouched && !sees_flag_away) || game.eye(agent).sees(self.own_flag_stand) {
            return;
        }
        self.own_flag_home = !sees_flag_away;
        self.clues.own_cage_open = false;
    }

    fn look_around(&mut self, game: &Ctf, agent: AgentId) {
        let eye = game.eye(agent);
        let me = ThingId(agent.0);
        let team = Team::of(agent);
        let index = &game.index;
        let viewer = game.viewer(agent);
        for (sightings, grid, kind) in [
            (&mut self.enemies, &index.fighters[team.enemy().index()], Kind::Fighter),
            (&mut self.friends, &index.fighters[team.index()], Kind::Fighter),
            (&mut self.flags, &index.flags, Kind::Flag),
            (&mut self.kits, &index.kits, Kind::Kit),
            (&mut self.power_ups, &index.power_ups, Kind::PowerUp),
        ] {
            let things = index.appearances(kind);
            let place = |thing| things[index_of(thing)].place.filter(|_| thing != me);
            let describe = |thing, distance| viewer.describe(&things[index_of(thing)], distance);
            // An agent that is not where it was has moved on, but an item or a flag is simply gone.
            let has_vanished = |thing| kind != Kind::Fighter || things[index_of(thing)].place.is_none();
            sightings.look(&eye, grid, place, describe, has_vanished);
        }
        let own_details = viewer.describe(&index.appearances(Kind::Fighter)[agent.index()], 0.0);
        self.me = Seen::now(me, eye.position, 0.0, own_details);
        self.team = team;
    }

    fn take_stock(&mut self, game: &Ctf, agent: AgentId) {
        let fighter = game.fighter(agent);
        self.kits_held = fighter.count(Kind::Kit);
        self.power_ups_held = fighter.count(Kind::PowerUp);
        self.free_slots = game.settings.inventory_slots - fighter.inventory.len() as u32;
        self.power_left = fighter.powered_until - game.now;
        let progress = game.crowd.progress(fighter.walker.id);
        self.has_arrived = progress == Progress::Arrived;
        self.is_blocked = progress == Progress::Blocked;
        self.is_in_base = game.is_in_base(self.team, self.here());
    }

    fn read_scoreboard(&mut self, game: &Ctf) {
        let settings = &game.settings;
        let own = self.team;
        let enemy = own.enemy();
        self.own_base = game.field.base(own).centre;
        self.enemy_base = game.field.base(enemy).centre;
        self.own_flag_stand = game.home_of_flag(own);
        self.enemy_flag_stand = game.known_home_of_flag(enemy);
        self.own_flag_home = game.is_flag_home(own);
        self.enemy_flag_home = game.is_flag_home(enemy);
        self.score = game.score(own);
        self.enemy_score = game.score(enemy);
        self.leader = ThingId(game.leaders[own.index()].0);
        self.living_teammates = game.index.fighters[own.index()].len().saturating_sub(1) as u32;
        self.time = game.clock();
        self.time_left = game.time_left();
        if self.spawners.is_none() {
            self.spawners = Some(game.field.spawners.clone());
            self.ways = Some(game.field.ways.clone());
        }
        self.rules = Rules {
            is_hold: settings.scoring == Scoring::Hold,
            needs_own_flag: settings.needs_own_flag,
            team_size: settings.team_size,
            max_hp: settings.hp,
            base_radius: settings.base_radius,
            reach: settings.reach,
            has_narrow_view: game.field.edge_cosine.is_some(),
        };
    }
}

impl Ctf {
    /// Where the other team would look for a flag that is home.
    fn known_home_of_flag(&self, owner: Team) -> Point {
        // With `scoring=hold`, a flag may be home in its base, where everybody knows of it.
        let lies_in_base = self.is_flag_home(owner) && self.flags[owner.index()] != Flag::Home;
        if self.settings.hidden_flags && !lies_in_base {
            return self.field.base(owner).centre;
        }
        self.home_of_flag(owner)
    }
}
