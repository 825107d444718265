//! How things look. That is mostly the same for every viewer, so it is worked out once a tick.

use glam::Vec2;
use hivestate_brain::ThingId;
use hivestate_nav::{Point, PointGrid};
use hivestate_sim::AgentId;

use super::eyes::is_behind;
use super::state::{Fighter, Item};
use super::things::index_of;
use super::{Ctf, Details, Kind, Team};

/// Everything that can be seen, as of the end of the last tick.
#[derive(Clone, Default)]
pub(super) struct Index {
    /// By team.
    pub fighters: [PointGrid; 2],
    pub flags: PointGrid,
    pub kits: PointGrid,
    pub power_ups: PointGrid,
    /// By kind, and then by a thing's place among those of its kind.
    appearances: [Vec<Appearance>; Kind::ALL.len()],
}

#[derive(Clone, Copy)]
pub(super) struct Appearance {
    /// There is none for a fighter that is dead, or an item that is not on the ground.
    pub place: Option<Point>,
    /// Less what depends on the viewer.
    details: Details,
    team: Option<Team>,
    /// By team.
    claimed_by: [Option<AgentId>; 2],
}

/// One who looks at things.
#[derive(Clone, Copy)]
pub(super) struct Viewer {
    agent: AgentId,
    position: Vec2,
    attack_range: f32,
    reach: f32,
}

impl Index {
    /// The things of one kind.
    pub fn appearances(&self, kind: Kind) -> &[Appearance] {
        &self.appearances[kind as usize]
    }

    fn refill_grids(&mut self) {
        let placed = |kind: Kind| {
            let numbered = self.appearances[kind as usize].iter().enumerate();
            numbered.filter_map(move |(index, appearance)| Some((kind.thing(index).0, appearance.place?)))
        };
        for (team, grid) in Team::BOTH.into_iter().zip(&mut self.fighters) {
            grid.refill(placed(Kind::Fighter).filter(|&(id, _)| Team::of(AgentId(id)) == team));
        }
        self.flags.refill(placed(Kind::Flag));
        self.kits.refill(placed(Kind::Kit));
        self.power_ups.refill(placed(Kind::PowerUp));
    }
}

impl Viewer {
    /// It is kept apart, so that the details are copied in one piece and not a field at a time.
    #[inline(never)]
    pub fn describe(&self, appearance: &Appearance, distance: f32) -> Details {
        let team = Team::of(self.agent);
        let mut details = appearance.details;
        details.in_range = distance <= self.attack_range;
        details.in_reach = distance <= self.reach;
        details.ours = appearance.team == Some(team);
        details.claimed = appearance.claimed_by[team.index()].is_some_and(|claimant| claimant != self.agent);
        if let (Some(place), Some(facing)) = (appearance.place, details.facing) {
            details.back_turned = is_behind(self.position, place.into(), facing.into());
        }
        details
    }
}

impl Ctf {
    pub(super) fn viewer(&self, agent: AgentId) -> Viewer {
        Viewer {
            agent,
            position: self.position(agent).into(),
            attack_range: self.settings.attack_range,
            reach: self.settings.reach,
        }
    }

    /// Brings the index up to date, after any change to a fighter, a flag or an item.
    pub(super) fn reindex(&mut self) {
        let mut appearances = std::mem::take(&mut self.index.appearances);
        for of_kind in &mut appearances {
            of_kind.clear();
        }
        let fighters = self.fighters.iter().map(|fighter| self.appearance_of_fighter(fighter));
        appearances[Kind::Fighter as usize].extend(fighters);
        appearances[Kind::Flag as usize].extend(Team::BOTH.map(|owner| self.appearance_of_flag(owner)));
        for item in &self.items {
            appearances[item.kind as usize].push(appearance_of_item(item));
        }
        self.index.appearances = appearances;
        self.index.refill_grids();
    }

    fn appearance_of_fighter(&self, fighter: &Fighter) -> Appearance {
        let details = Details {
            kind: Kind::Fighter,
            number: Some(fighter.number()),
            velocity: fighter.walker.velocity(&self.crowd),
            hp: Some(fighter.hp),
            mood: Some(fighter.mood),
            has_flag: self.flag_carried_by(fighter.id).is_some(),
            powered: fighter.powered_until > self.now,
            facing: Some(fighter.walker.facing(&self.crowd)),
            ..Details::default()
        };
        let place = if fighter.is_alive() { Some(fighter.walker.position(&self.crowd)) } else { None };
        Appearance { place, details, team: Some(fighter.team), claimed_by: [None; 2] }
    }

    fn appearance_of_flag(&self, owner: Team) -> Appearance {
        let carrier = self.flags[owner.index()].carrier();
        let velocity = carrier.map(|agent| self.fighter(agent).walker.velocity(&self.crowd));
        let details = Details {
            kind: Kind::Flag,
            velocity: velocity.unwrap_or_default(),
            carrier: carrier.map(|agent| ThingId(agent.0)),
            home: self.is_flag_home(owner),
            caged: self.is_caged(owner),
            ..Details::default()
        };
        Appearance {
            place: Some(self.flag_position(owner)),
            details,
            team: Some(owner),
            claimed_by: [None; 2],
        }
    }
}

fn appearance_of_item(item: &Item) -> Appearance {
    let details =
        Details { kind: item.kind, number: Some(index_of(item.id) as u32 + 1), ..Details::default() };
    Appearance { place: item.position(), details, team: None, claimed_by: item.claimed_by }
}
