//! A match that is saved and loaded goes on exactly as it would have.

mod damage;
mod game;
mod versions;

use std::collections::BTreeSet;

use hivestate_nav::Progress;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::floors::Dice;
use game::{Game, Hall};

const SMALL: Hall = Hall { pillars_a_side: 5, is_prepared: false };
/// It has over 600 corners.
const LARGE: Hall = Hall { pillars_a_side: 13, is_prepared: false };

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    /// It has the fields in order, with no names.
    MessagePack,
}

impl Format {
    const ALL: [Self; 2] = [Self::Json, Self::MessagePack];

    fn save(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::MessagePack => rmp_serde::to_vec(value).unwrap(),
        }
    }

    fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::MessagePack => rmp_serde::from_slice(bytes).map_err(|error| error.to_string()),
        }
    }
}

/// Plays on beside copies that were loaded on the way, in each format by turns, and holds them to its hash on every tick.
fn assert_copies_keep_up(mut game: Game, ticks: u64, saves: u64) {
    let mut copies: Vec<(u64, Game)> = Vec::new();
    let mut saved_states = BTreeSet::new();
    for tick in 1..=ticks {
        game.play_a_tick();
        let hash = game.hash();
        for (saved_at, copy) in &mut copies {
            copy.play_a_tick();
            assert_eq!(copy.hash(), hash, "saved at tick {saved_at}, it differs at tick {}", game.tick);
        }
        let is_due = tick > (copies.len() as u64 + 1) * ticks / (saves + 2);
        let has_links_in_use = game.count(Progress::AtLink) > 0 && game.count(Progress::OnLink) > 0;
        if is_due && has_links_in_use && (copies.len() as u64) < saves {
            let format = Format::ALL[copies.len() % 2];
            copies.push((game.tick, format.load(&format.save(&game)).unwrap()));
            saved_states.extend(game.states());
        }
    }
    assert_eq!(copies.len() as u64, saves, "too few walkers take links");
    assert!(saved_states.len() >= 3, "the guards were only in {saved_states:?}");
    for (_, copy) in &copies {
        assert!(Format::Json.save(copy) == Format::Json.save(&game));
    }
}

#[test]
fn a_match_that_is_saved_while_walkers_are_at_and_on_links_has_the_same_hashes_afterwards() {
    assert_copies_keep_up(Game::new(SMALL), 1200, 6);
}

#[test]
fn so_does_one_in_a_large_hall_whether_or_not_that_is_prepared() {
    assert_copies_keep_up(Game::new(LARGE), 900, 2);
    assert_copies_keep_up(Game::new(Hall { is_prepared: true, ..LARGE }), 900, 2);
}

#[test]
fn so_does_one_whose_world_has_a_long_history_of_edits() {
    let mut game = Game::new(SMALL);
    let mut dice = Dice::new(1);
    for _ in 0..500 {
        game.move_a_crate(&mut dice);
    }
    assert_copies_keep_up(game, 900, 4);
}

#[test]
fn so_does_one_that_is_saved_and_loaded_again_and_again() {
    let mut game = Game::new(SMALL);
    let mut copy = Game::new(SMALL);
    let mut ticks_with_a_jam = 0;
    for format in Format::ALL.into_iter().cycle().take(100) {
        for _ in 0..7 {
            game.play_a_tick();
            copy.play_a_tick();
            assert_eq!(copy.hash(), game.hash(), "at tick {}", game.tick);
        }
        copy = format.load(&format.save(&copy)).unwrap();
        ticks_with_a_jam += usize::from(game.count(Progress::Blocked) > 0);
    }
    assert!(ticks_with_a_jam >= 5, "only {ticks_with_a_jam} saves had a walker that was blocked");
}
