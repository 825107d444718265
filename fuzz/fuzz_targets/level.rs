//! A level is read as each format, and a match is begun on it.
#![no_main]

use hivestate_games::GAMES;
use hivestate_sim::{LevelFile, Setup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.level", "a.tmx", "a.map", "a.lay", "a.layout"] {
        let Ok(file) = LevelFile::from_memory(&[(name, bytes)], &Default::default()) else { continue };
        let mut setup = Setup::default();
        setup.level = Some(file.source);
        for game in GAMES.iter().filter(|game| !game.info.levels.is_empty()) {
            if let Ok(mut playing) = game.start(&setup) {
                playing.tick();
            }
        }
    }
});
