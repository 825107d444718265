//! `format` changes nothing of what the built-in brains, and those of the manual, mean and do.

#[path = "../../../brain/tests/language/layout/scrambling.rs"]
mod scrambling;

use hivestate_brain::Brain;
use hivestate_games::GAMES;
use hivestate_sim::{GameEntry, Setup, Source};
use scrambling::check_scrambles;

fn compile(text: &str) -> Brain {
    let games: Vec<_> = GAMES.iter().map(GameEntry::vocabulary).collect();
    let compiled = Brain::compile_for(text, &games.iter().collect::<Vec<_>>());
    compiled.unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// The hash of a match after five seconds, with this brain on one side.
fn hash_with(game: &GameEntry, side: usize, text: &str) -> String {
    let mut setup = Setup::default();
    setup.brains = game.info.sides.iter().map(|side| game.named_mind(side.minds[0]).unwrap()).collect();
    setup.brains[side] = Source::new("mine", text);
    let mut playing = game.start(&setup).unwrap();
    for _ in 0..150 {
        playing.tick();
    }
    playing.summary().hash
}

#[test]
fn a_built_in_brain_plays_the_same_match() {
    for game in GAMES {
        for (index, side) in game.info.sides.iter().enumerate() {
            for mind in side.minds.iter().filter_map(|name| game.named_mind(name)).filter(Source::is_brain) {
                let laid_out = check_scrambles(mind.text(), index as u8, compile);
                assert_eq!(
                    hash_with(game, index, &laid_out),
                    hash_with(game, index, mind.text()),
                    "{laid_out}"
                );
            }
        }
    }
}

#[test]
fn a_brain_of_the_manual_compiles_to_the_same() {
    for text in crate::docs::blocks("brain") {
        for seed in 0..3 {
            check_scrambles(&text, seed, compile);
        }
    }
}
