//! The state of a match, for its hash.

use hivestate_sim::StateHasher;

use super::Bees;
use super::state::Bee;

pub(super) fn feed(game: &Bees, hasher: &mut StateHasher) {
    if game.head_start.0 > 0 {
        hasher.whole([game.head_start.0]);
    }
    hasher.whole(
        [game.hive_pollen, game.brought_home].into_iter().flat_map(|sum| [sum as u32, (sum >> 32) as u32]),
    );
    for Bee { boid, load, gathering, .. } in &game.bees {
        hasher.real(
            [boid.position(), boid.velocity(), boid.heading()].into_iter().flatten().chain([boid.bank()]),
        );
        let work = gathering.map_or([0; 2], |gathering| [gathering.flower.0, gathering.ticks]);
        hasher.whole([*load].into_iter().chain(work));
    }
    for plot in &game.plots {
        hasher.real(plot.at);
        hasher.whole([plot.pollen, plot.generation, plot.regrows_at.map_or(0, |tick| tick.0)]);
    }
}
