//! The state of a match, for its hash.

use hivestate_sim::StateHasher;

use super::Chase;
use super::state::{Professor, Student};

pub(super) fn feed(game: &Chase, hasher: &mut StateHasher) {
    if game.head_start.0 > 0 {
        hasher.whole([game.head_start.0]);
    }
    hasher.whole([game.loser.map_or(u32::MAX, |loser| loser.0)]);
    for Professor { is_present, mover, bubbles, .. } in &game.professors {
        hasher.real([mover.at, mover.velocity, mover.safe].into_iter().flatten());
        hasher.whole([
            u32::from(*is_present),
            mover.airborne,
            mover.resting,
            mover.fallen,
            bubbles.len() as u32,
        ]);
        hasher.whole(bubbles.iter().flat_map(|bubble| [bubble.question.unwrap_or(u32::MAX), bubble.until.0]));
    }
    for Student { walker, asked_at, .. } in &game.students {
        hasher.real([walker.position(&game.crowd), walker.velocity(&game.crowd)].into_iter().flatten());
        walker.hash_trip(hasher);
        hasher.whole([asked_at.map_or(u32::MAX, |tick| tick.0)]);
    }
}
