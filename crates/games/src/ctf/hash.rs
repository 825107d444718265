//! The state of a match, for its hash.

use hivestate_sim::StateHasher;

use super::Ctf;
use super::state::{Flag, ItemPlace};

pub(super) fn feed(game: &Ctf, hasher: &mut StateHasher) {
    if game.head_start.0 > 0 {
        hasher.whole([game.head_start.0]);
    }
    let held = game.held.map(|held| held.0);
    let leaders = game.leaders.map(|leader| leader.0);
    hasher.whole(game.score.into_iter().chain(held).chain(leaders));
    for fighter in &game.fighters {
        let crowd = &game.crowd;
        let walker = fighter.walker;
        hasher.real(
            [walker.position(crowd), walker.velocity(crowd), walker.facing(crowd)].into_iter().flatten(),
        );
        walker.hash_trip(hasher);
        hasher.real([fighter.hp]);
        let times = [fighter.respawn_at, fighter.swung_at, Some(fighter.powered_until)];
        hasher.whole(times.map(|time| time.map_or(u32::MAX, |time| time.0)));
        hasher.whole([fighter.deaths, fighter.mood as u32, fighter.claim.map_or(0, |item| item.0)]);
        hasher.whole(
            [fighter.inventory.len() as u32].into_iter().chain(fighter.inventory.iter().map(|item| item.0)),
        );
    }
    for flag in game.flags {
        match flag {
            Flag::Home => hasher.whole([0]),
            Flag::Carried(carrier) => hasher.whole([1, carrier.0]),
            Flag::Dropped { at: [x, y], since } => hasher.whole([2, x.to_bits(), y.to_bits(), since.0]),
        }
    }
    if game.has_hideouts() {
        feed_hideouts(game, hasher);
    }
    if game.settings.tie_break {
        hasher.whole(game.plate_time.map(|time| time.0));
    }
    for item in &game.items {
        match item.place {
            ItemPlace::Held => hasher.whole([0]),
            ItemPlace::UsedUp { back_at } => hasher.whole([1, back_at.0]),
            ItemPlace::Lying([x, y]) => hasher.whole([2, x.to_bits(), y.to_bits()]),
        }
    }
}

fn feed_hideouts(game: &Ctf, hasher: &mut StateHasher) {
    for hideout in &game.hideouts {
        hasher.whole([hideout.stand as u32, hideout.plate as u32, hideout.is_open.into(), hideout.moves]);
    }
    for fighter in &game.fighters {
        hasher.whole([fighter.on_plate.map_or(u32::MAX, |press| press.since.0)]);
    }
}
