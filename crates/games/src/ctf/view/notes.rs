//! What a viewer is told of the past. No rule reads these notes, and they are not in the hash.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Ticks};

use crate::ctf::state::Flag;
use crate::ctf::{Ctf, Team};
use crate::distance;

#[derive(Clone, Default)]
pub(in crate::ctf) struct Notes {
    /// By the team that searches.
    pub(super) searches: [Search; 2],
    /// By the team that is robbed.
    pub(super) oversights: [Oversight; 2],
    /// Where each team last saw each flag, while that may still be lying there. By the team, then by the flag's owner.
    pub(super) lying_flags: [[Option<Point>; 2]; 2],
    /// The latest, by the flag's owner.
    pub(super) alarms: [Option<Alarm>; 2],
    /// When each fighter was last hit from behind. It is empty if such a blow is like any other.
    pub(super) stabbed_at: Vec<Option<Ticks>>,
    pub tie_broken_for: Option<Team>,
}

/// All that the members of a team have seen since the enemy's flag last moved, whether or not they remember it.
#[derive(Clone, Default)]
pub(super) struct Search {
    /// How often the flag had moved when this search began.
    moves: u32,
    /// For each of the enemy's stands, whether it has been seen with no flag on it.
    pub empty_stands: Vec<bool>,
    pub has_seen_flag: bool,
}

/// What has happened to a team's own flag that none of its members has seen. There is nothing without `quiet_thefts`.
#[derive(Clone, Copy, Default)]
pub(super) struct Oversight {
    pub cage_opened: bool,
    pub flag_taken: bool,
    /// How things stood on the last tick, since only a change can be overlooked.
    was_open: bool,
    was_away: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Alarm {
    pub at: Ticks,
    pub agent: AgentId,
    pub plate: usize,
}

impl Notes {
    pub fn new(game: &Ctf) -> Self {
        let search = |team: Team| Search {
            empty_stands: vec![false; game.field.base(team.enemy()).stands.len()],
            ..Search::default()
        };
        let stabbable = if game.settings.backstab_factor > 1.0 { game.fighters.len() } else { 0 };
        Self { searches: Team::BOTH.map(search), stabbed_at: vec![None; stabbable], ..Self::default() }
    }

    pub fn note_backstab(&mut self, victim: AgentId, now: Ticks) {
        self.stabbed_at[victim.index()] = Some(now);
    }

    pub fn note_alarm(&mut self, agent: AgentId, plate: usize, now: Ticks) {
        self.alarms[Team::of(agent).enemy().index()] = Some(Alarm { at: now, agent, plate });
    }
}

impl Ctf {
    /// Follows each tick.
    pub(in crate::ctf) fn take_notes(&mut self) {
        if !self.settings.has_league_rules() {
            return;
        }
        for team in Team::BOTH {
            self.note_search(team);
            if self.settings.quiet_thefts {
                self.note_oversight(team);
            }
            for owner in Team::BOTH {
                self.notes.lying_flags[team.index()][owner.index()] = self.lying_flag(team, owner);
            }
        }
    }

    fn note_search(&mut self, team: Team) {
        let owner = team.enemy();
        let hideout = &self.hideouts[owner.index()];
        let search = &mut self.notes.searches[team.index()];
        if search.moves != hideout.moves {
            search.moves = hideout.moves;
            search.empty_stands.fill(false);
            search.has_seen_flag = false;
        }
        if search.has_seen_flag || !self.has_hideouts() {
            return;
        }
        let has_been_reached = hideout.is_open || self.flags[owner.index()] != Flag::Home;
        if has_been_reached || self.is_seen_by(team, self.stand_of(owner)) {
            self.notes.searches[team.index()].has_seen_flag = true;
            return;
        }
        for (index, &stand) in self.field.base(owner).stands.iter().enumerate() {
            if !self.notes.searches[team.index()].empty_stands[index] && self.is_seen_by(team, stand) {
                self.notes.searches[team.index()].empty_stands[index] = true;
            }
        }
    }

    fn note_oversight(&mut self, team: Team) {
        let earlier = self.notes.oversights[team.index()];
        let is_open = self.hideouts[team.index()].is_open;
        let is_away = !self.is_flag_home(team);
        let mut cage_opened = is_open && (earlier.cage_opened || !earlier.was_open);
        let mut flag_taken = is_away && (earlier.flag_taken || !earlier.was_away);
        let evidence = [self.stand_of(team), self.flag_position(team)];
        if (cage_opened || flag_taken) && evidence.into_iter().any(|place| self.is_seen_by(team, place)) {
            cage_opened = false;
            flag_taken = false;
        }
        self.notes.oversights[team.index()] =
            Oversight { cage_opened, flag_taken, was_open: is_open, was_away: is_away };
    }

    /// Where a team has reason to think that a flag lies. It is wrong if an enemy has since taken it unseen.
    fn lying_flag(&self, team: Team, owner: Team) -> Option<Point> {
        let earlier = self.notes.lying_flags[team.index()][owner.index()];
        match self.flags[owner.index()] {
            Flag::Home => None,
            // If the carrier falls, its team knows where.
            Flag::Carried(carrier) if Team::of(carrier) == team => Some(self.dropping_place(carrier)),
            Flag::Carried(carrier) if self.is_seen_by(team, self.position(carrier)) => None,
            Flag::Dropped { at, .. } if self.is_seen_by(team, at) => Some(at),
            _ => earlier.filter(|&place| !self.is_seen_by(team, place)),
        }
    }

    /// Whether any living member of a team has a place in view.
    pub(super) fn is_seen_by(&self, team: Team, place: Point) -> bool {
        // An eye has to find itself on the map, so one is made only for a place that is near enough.
        let is_near = |agent| distance(self.position(agent), place) <= self.settings.sight;
        self.living_members(team).any(|agent| is_near(agent) && self.eye(agent).sees(place))
    }

    pub(super) fn living_members(&self, team: Team) -> impl Iterator<Item = AgentId> {
        let members = self.fighters.iter().filter(move |fighter| fighter.team == team && fighter.is_alive());
        members.map(|fighter| fighter.id)
    }
}
