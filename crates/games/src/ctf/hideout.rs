//! Where a flag is kept while it is home: its stand, its cage, and the plate that opens the cage.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Dice};

use super::field::Base;
use super::state::Flag;
use super::{Ctf, Team};
use crate::distance;

#[derive(Clone)]
pub(super) struct Hideout {
    /// Its place among the side's stands. It is 0 if there are none.
    pub stand: usize,
    /// The same for the plate.
    pub plate: usize,
    pub is_open: bool,
    /// How often the flag has been hidden anew.
    pub moves: u32,
    /// Each side has its own, or a team could tell where the enemy's flag is from where its own is.
    dice: Dice,
}

impl Hideout {
    pub fn new(owner: Team, base: &Base, seed: u64) -> Self {
        let mut dice = Dice::new(seed, "hideout", owner as u32);
        let stand = dice.below(base.stands.len() as u32) as usize;
        let plate = dice.below(base.plates.len() as u32) as usize;
        Self { stand, plate, is_open: false, moves: 0, dice }
    }

    /// Picks another stand, and any plate but `spent_plate`. So it gains a raider nothing to stay where it is.
    pub fn move_on(&mut self, base: &Base, spent_plate: usize) {
        self.stand = self.any_but(self.stand, base.stands.len());
        self.plate = self.any_but(spent_plate, base.plates.len());
        self.is_open = false;
        self.moves += 1;
    }

    fn any_but(&mut self, barred: usize, count: usize) -> usize {
        if count < 2 {
            return 0;
        }
        let step = 1 + self.dice.below(count as u32 - 1) as usize;
        (barred + step) % count
    }
}

impl Ctf {
    /// Whether any setting gives a hideout something to do.
    pub(super) fn has_hideouts(&self) -> bool {
        self.settings.hidden_flags || self.settings.cages
    }

    /// Where a team's flag is when it is home.
    pub(super) fn stand_of(&self, owner: Team) -> Point {
        let base = self.field.base(owner);
        base.stands.get(self.hideouts[owner.index()].stand).copied().unwrap_or(base.flag_stand)
    }

    /// The plate that opens a team's cage, if there are cages.
    pub(super) fn plate_of(&self, owner: Team) -> Option<Point> {
        self.field.base(owner).plates.get(self.hideouts[owner.index()].plate).copied()
    }

    /// Whether a team's flag is in a cage that is shut.
    pub(super) fn is_caged(&self, owner: Team) -> bool {
        self.settings.cages
            && self.flags[owner.index()] == Flag::Home
            && !self.hideouts[owner.index()].is_open
    }

    /// Whether an agent waits at the enemy's shut cage, with no wall between them.
    pub(super) fn is_at_cage(&self, agent: AgentId) -> bool {
        let owner = Team::of(agent).enemy();
        if !self.is_caged(owner) || !self.fighter(agent).is_alive() {
            return false;
        }
        let here = self.position(agent);
        let cage = self.stand_of(owner);
        distance(here, cage) <= self.settings.cage_reach && self.field.transparent.is_clear(here, cage)
    }
}
