//! A level is read as each format, its doors are worked, and a match is begun on it.
#![no_main]

use hivestate_games::GAMES;
use hivestate_sim::{LevelFile, Setup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.level", "a.tmx", "a.map", "a.lay", "a.layout"] {
        let Ok(file) = LevelFile::from_memory(&[(name, bytes)], &Default::default()) else { continue };
        if let Ok(level) = file.level(0)
            && !level.doors.is_empty()
            && let Ok((mut world, doors)) = level.nav_world(&[0.0, 0.4])
        {
            for (door, handle) in level.doors.iter().zip(doors) {
                world.set_open(handle, !door.is_open).expect("the handle is fresh");
            }
        }
        let mut setup = Setup::default();
        setup.level = Some(file.source);
        for game in GAMES.iter().filter(|game| !game.info.levels.is_empty()) {
            if let Ok(mut playing) = game.start(&setup) {
                playing.tick();
            }
        }
    }
});
