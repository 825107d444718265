//! The state of a match, as plain data.

use std::sync::Arc;

use hivestate_brain::ThingId;
use hivestate_level::{Level, LevelError};
use hivestate_nav::{Crowd, Gait, Pathfinder, Point};
use hivestate_sim::{AgentId, Dice, Ticks};

use super::appearances::Index;
use super::field::Field;
use super::hideout::Hideout;
use super::things::index_of;
use super::view::Notes;
use super::{Command, CtfSettings, Kind, Mood, Team};
use crate::contest::Contest;
use crate::distance;
use crate::walker::Walker;

/// A match of capture the flag.
#[derive(Clone)]
pub struct Ctf {
    pub(super) settings: CtfSettings,
    pub(super) field: Arc<Field>,
    pub(super) now: Ticks,
    /// What the clock showed before the first tick. Only a scenario sets it.
    pub(super) head_start: Ticks,
    pub(super) fighters: Vec<Fighter>,
    pub(super) crowd: Crowd,
    /// Kits, then power-ups, one for each spawner.
    pub(super) items: Vec<Item>,
    /// The rest are by team.
    pub(super) flags: [Flag; 2],
    pub(super) hideouts: [Hideout; 2],
    pub(super) score: [u32; 2],
    pub(super) has_forfeited: [bool; 2],
    /// How long the enemy flag has lain in the base, since the last point.
    pub(super) held: [Ticks; 2],
    /// How long the count has run on the right plates of the enemy, in the whole match.
    pub(super) plate_time: [Ticks; 2],
    pub(super) leaders: [AgentId; 2],
    pub(super) index: Index,
    pub(super) pathfinder: Pathfinder,
    pub(super) contest: Contest,
    pub(super) notes: Notes,
}

#[derive(Clone)]
pub(super) struct Fighter {
    pub id: AgentId,
    pub team: Team,
    pub walker: Walker,
    pub hp: f32,
    pub mood: Mood,
    pub deaths: u32,
    /// Set while it is dead.
    pub respawn_at: Option<Ticks>,
    pub inventory: Vec<ThingId>,
    pub powered_until: Ticks,
    pub swung_at: Option<Ticks>,
    /// Who last hit it, and so who killed it.
    pub struck_by: Option<AgentId>,
    pub struck_at: Ticks,
    /// Who ended its last life.
    pub killed_by: Option<AgentId>,
    pub spawned_at: Ticks,
    pub errand: Errand,
    pub claim: Option<ThingId>,
    pub on_plate: Option<Press>,
    /// Where the thing is that it went for on the last tick, to show a viewer.
    pub target: Option<Point>,
    pub intent: Intent,
    pub dice: FighterDice,
}

/// A raider's stay on a plate, while a teammate waits at the cage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Press {
    /// Its place among the enemy's plates.
    pub plate: usize,
    pub since: Ticks,
}

/// The kind of move that a fighter is on, where a repeated command must not start it again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Errand {
    #[default]
    Other,
    Wandering,
    Fleeing {
        since: Ticks,
    },
    Facing(Point),
}

/// The accepted commands of this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    pub motion: Option<Motion>,
    pub target: Option<Point>,
    pub attack: Option<AgentId>,
    pub collect: Option<ThingId>,
    pub claim: Option<Command>,
    pub drop: Option<Kind>,
    pub use_kit: bool,
    pub use_power_up: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
    Stop,
    Reach {
        goal: Point,
        within: f32,
    },
    /// The same, but with its eyes on a place.
    Stalk {
        goal: Point,
        within: f32,
        quarry: Point,
    },
    Head(Point),
    Wander,
    Flee(Point),
    Face(Point),
}

#[derive(Clone)]
pub(super) struct FighterDice {
    pub hit: Dice,
    pub tie: Dice,
    pub spawn: Dice,
    pub wander: Dice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flag {
    Home,
    Carried(AgentId),
    Dropped { at: Point, since: Ticks },
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub id: ThingId,
    pub kind: Kind,
    pub spawner: Point,
    pub place: ItemPlace,
    /// By team.
    pub claimed_by: [Option<AgentId>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ItemPlace {
    Lying(Point),
    Held,
    UsedUp { back_at: Ticks },
}

impl Fighter {
    fn new(id: AgentId, walker: Walker, settings: &CtfSettings, seed: u64) -> Self {
        let dice = |purpose| Dice::new(seed, purpose, id.0);
        Self {
            id,
            team: Team::of(id),
            walker,
            hp: settings.hp,
            mood: Mood::Idle,
            deaths: 0,
            respawn_at: None,
            inventory: Vec::with_capacity(settings.inventory_slots as usize),
            powered_until: Ticks(0),
            swung_at: None,
            struck_by: None,
            struck_at: Ticks(0),
            killed_by: None,
            spawned_at: Ticks(0),
            errand: Errand::Other,
            claim: None,
            on_plate: None,
            target: None,
            intent: Intent::default(),
            dice: FighterDice {
                hit: dice("hit"),
                tie: dice("tie"),
                spawn: dice("spawn"),
                wander: dice("wander"),
            },
        }
    }

    pub fn is_alive(&self) -> bool {
        self.respawn_at.is_none()
    }

    /// Its number in its team, counting from 1.
    pub fn number(&self) -> u32 {
        self.id.0 / 2 + 1
    }

    pub fn count(&self, kind: Kind) -> u32 {
        self.inventory.iter().filter(|&&item| Kind::of(item) == Some(kind)).count() as u32
    }
}

impl Flag {
    pub fn carrier(self) -> Option<AgentId> {
        match self {
            Self::Carried(carrier) => Some(carrier),
            Self::Home | Self::Dropped { .. } => None,
        }
    }
}

impl Item {
    pub fn position(&self) -> Option<Point> {
        if let ItemPlace::Lying(at) = self.place { Some(at) } else { None }
    }
}

impl Ctf {
    pub(super) fn set_up(settings: CtfSettings, level: &Level, seed: u64) -> Result<Self, LevelError> {
        let field = Arc::new(Field::new(level, &settings)?);
        let mut crowd = field.ways.crowd();
        let mut fighters = Vec::new();
        for id in (0..2 * settings.team_size).map(AgentId) {
            let base = field.base(Team::of(id));
            if let Some(walker) = crowd.add(base.centre, Gait::new(settings.speed)) {
                fighters.push(Fighter::new(id, Walker::new(walker), &settings, seed));
            }
        }
        let mut items = Vec::new();
        for kind in Kind::ITEMS {
            let spawners = field.spawners.iter().filter(|spawner| spawner.kind == kind);
            for (index, spawner) in spawners.enumerate() {
                items.push(Item {
                    id: kind.thing(index),
                    kind,
                    spawner: spawner.at,
                    place: ItemPlace::Lying(spawner.at),
                    claimed_by: [None; 2],
                });
            }
        }
        let hideouts = Team::BOTH.map(|owner| Hideout::new(owner, field.base(owner), seed));
        let mut game = Self {
            items,
            hideouts,
            settings,
            field,
            now: Ticks(0),
            head_start: Ticks(0),
            fighters,
            crowd,
            flags: [Flag::Home; 2],
            score: [0; 2],
            has_forfeited: [false; 2],
            held: [Ticks(0); 2],
            plate_time: [Ticks(0); 2],
            leaders: Team::BOTH.map(|team| team.member(1)),
            index: Index::default(),
            pathfinder: Pathfinder::default(),
            contest: Contest::default(),
            notes: Notes::default(),
        };
        game.notes = Notes::new(&game);
        for agent in game.agent_ids() {
            game.spawn(agent);
        }
        game.reindex();
        Ok(game)
    }

    /// The points of a team.
    pub fn score(&self, team: Team) -> u32 {
        self.score[team.index()]
    }

    /// The team that is ahead, which at the end is the winner. A tie is a draw.
    pub fn winner(&self) -> Option<Team> {
        // `None` is less than any score, so a team that has forfeited is behind.
        let standing =
            |team: Team| if self.has_forfeited[team.index()] { None } else { Some(self.score(team)) };
        Team::BOTH.into_iter().find(|&team| standing(team) > standing(team.enemy()))
    }

    /// The time that the clock shows.
    pub(super) fn clock(&self) -> Ticks {
        self.head_start + self.now
    }

    pub(super) fn time_left(&self) -> Ticks {
        self.field.match_length - self.clock()
    }

    pub(super) fn agent_ids(&self) -> impl Iterator<Item = AgentId> + use<> {
        (0..self.fighters.len() as u32).map(AgentId)
    }

    pub(super) fn fighter(&self, agent: AgentId) -> &Fighter {
        &self.fighters[agent.index()]
    }

    pub(super) fn fighter_mut(&mut self, agent: AgentId) -> &mut Fighter {
        &mut self.fighters[agent.index()]
    }

    pub(super) fn position(&self, agent: AgentId) -> Point {
        self.fighter(agent).walker.position(&self.crowd)
    }

    /// Where a thing lands that an agent lets go of. From a link that is the nearer end, so it is always on the floor.
    pub(super) fn dropping_place(&self, agent: AgentId) -> Point {
        self.fighter(agent).walker.nearest_footing(&self.crowd)
    }

    pub(super) fn item(&self, item: ThingId) -> &Item {
        &self.items[self.item_index(item)]
    }

    pub(super) fn item_mut(&mut self, item: ThingId) -> &mut Item {
        let index = self.item_index(item);
        &mut self.items[index]
    }

    fn item_index(&self, item: ThingId) -> usize {
        if Kind::of(item) == Some(Kind::Kit) {
            return index_of(item);
        }
        let kits = self.items.partition_point(|item| item.kind == Kind::Kit);
        kits + index_of(item)
    }

    pub(super) fn flag_position(&self, owner: Team) -> Point {
        match self.flags[owner.index()] {
            Flag::Home => self.stand_of(owner),
            Flag::Carried(carrier) => self.position(carrier),
            Flag::Dropped { at, .. } => at,
        }
    }

    /// The owner of the flag that an agent carries.
    pub(super) fn flag_carried_by(&self, agent: AgentId) -> Option<Team> {
        Team::BOTH.into_iter().find(|owner| self.flags[owner.index()] == Flag::Carried(agent))
    }

    pub(super) fn is_in_base(&self, team: Team, point: Point) -> bool {
        distance(point, self.field.base(team).centre) <= self.settings.base_radius
    }

    /// Where a thing is, if it is anywhere to be seen.
    pub(super) fn place_of(&self, thing: ThingId) -> Option<Point> {
        match Kind::of(thing)? {
            Kind::Fighter => {
                let agent = AgentId(thing.0);
                if self.fighter(agent).is_alive() { Some(self.position(agent)) } else { None }
            }
            Kind::Flag => Some(self.flag_position(Team::BOTH[index_of(thing)])),
            Kind::Kit | Kind::PowerUp => self.item(thing).position(),
        }
    }
}
