//! What one agent knows of stands, plates and cages.

use std::sync::Arc;

use hivestate_nav::Point;
use hivestate_sim::AgentId;

use super::state::Flag;
use super::{Ctf, Team};

/// What an agent knows of where the flags are kept. It is empty unless the match has `hidden_flags` or `cages`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HideoutClues {
    /// Every place where its team's flag may be hidden.
    pub own_stands: Arc<[Point]>,
    /// Every place where the enemy's flag may be hidden.
    pub enemy_stands: Arc<[Point]>,
    /// The plates in its own half, one of which opens its team's cage.
    pub own_plates: Arc<[Point]>,
    /// The plates in the enemy's half, one of which opens their cage.
    pub enemy_plates: Arc<[Point]>,
    /// The enemy's stands that are in view, with no flag on them.
    pub empty_stands: Vec<Point>,
    /// The plate that opens its team's cage.
    pub own_flag_plate: Option<Point>,
    /// The plate that opens the enemy's cage. It can be read only while their caged flag is in view.
    pub enemy_flag_plate: Option<Point>,
    /// Whether its team's cage is open. With `quiet_thefts`, the cage has to be in view.
    pub own_cage_open: bool,
    /// Whether the enemy's cage is open.
    pub enemy_cage_open: bool,
}

impl HideoutClues {
    pub(super) fn update(&mut self, game: &Ctf, agent: AgentId, sees_enemy_flag: bool) {
        let own = Team::of(agent);
        let enemy = own.enemy();
        if self.own_stands.is_empty() && self.own_plates.is_empty() {
            self.learn_the_map(game, own);
        }
        self.own_flag_plate = game.plate_of(own);
        self.enemy_flag_plate = game.plate_of(enemy).filter(|_| sees_enemy_flag && game.is_caged(enemy));
        self.own_cage_open = game.hideouts[own.index()].is_open;
        self.enemy_cage_open = game.hideouts[enemy.index()].is_open;

        let eye = game.eye(agent);
        let has_flag = |stand| game.flags[enemy.index()] == Flag::Home && stand == game.stand_of(enemy);
        let seen_empty = self.enemy_stands.iter().filter(|&&stand| !has_flag(stand) && eye.sees(stand));
        self.empty_stands.clear();
        self.empty_stands.extend(seen_empty);
    }

    fn learn_the_map(&mut self, game: &Ctf, own: Team) {
        let own_base = game.field.base(own);
        let enemy_base = game.field.base(own.enemy());
        self.own_stands = own_base.stands.clone();
        self.enemy_stands = enemy_base.stands.clone();
        self.own_plates = own_base.plates.clone();
        self.enemy_plates = enemy_base.plates.clone();
        self.empty_stands.reserve(self.enemy_stands.len());
    }
}
