//! Rewinding, forking, recordings, films and scenes, in small games of the tests' own.

mod coins;
mod events;
mod films;
mod recordings;
mod rewinding;
mod scenes;

use std::sync::Arc;

use hivestate_sim::{GameEntry, Recording, Show, Take, Ticks};
use serde_json::Value;

fn start() -> Take {
    Take::start(&coins::COINS, &coins::setup()).unwrap()
}

/// Goes to a tick, backwards or forwards.
fn go_to(take: &mut Take, goal: Ticks) {
    take.approach(goal);
    while take.shown().now() < goal && !take.is_finished() {
        take.tick_towards(goal);
    }
    assert_eq!(take.shown().now(), goal);
}

fn record(take: Take) -> Vec<u8> {
    let mut bytes = Vec::new();
    take.record(&mut bytes, true).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Arc<Recording> {
    Arc::new(Recording::from_bytes("test", bytes.into()).unwrap())
}

fn open_as_film(game: &GameEntry, bytes: &[u8]) -> Take {
    let mut later_rules = *game;
    later_rules.info.rules_version += 1;
    Take::open(&later_rules, read(bytes))
}

fn frame(shown: &dyn Show) -> Value {
    rmp_serde::from_slice(&shown.frame(None, None)).unwrap()
}

fn scenery(shown: &dyn Show) -> Value {
    rmp_serde::from_slice(&shown.scenery()).unwrap()
}
