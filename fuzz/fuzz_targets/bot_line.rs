//! A bot's answer is given to each game, which then plays on.
#![no_main]

use std::sync::{LazyLock, Mutex};

use hivestate_games::GAMES;
use hivestate_sim::{AnyMatch, Input, Setup, Source};

static STARTED: LazyLock<Mutex<Vec<Box<dyn AnyMatch>>>> = LazyLock::new(|| {
    let mut setup = Setup::default();
    setup.brains.push(Source::bot("fuzz", None));
    let start = |game: &hivestate_sim::GameEntry| {
        setup.settings = Vec::from_iter((game.info.name == "bees").then(|| "starting_bees=3".into()));
        game.start(&setup).unwrap()
    };
    Mutex::new(GAMES.iter().map(start).collect())
});

libfuzzer_sys::fuzz_target!(|line: &str| {
    for started in STARTED.lock().unwrap().iter() {
        let mut playing = started.snapshot().unwrap();
        if playing.apply(&Input::Answer(0, line.into(), Vec::new())).is_ok() {
            (0..3).for_each(|_| playing.tick());
            let mut agents = (0..).map_while(|agent| playing.agent(hivestate_sim::AgentId(agent)));
            assert!(agents.all(|(_, it)| it.at.iter().all(|axis| axis.is_finite())));
        }
    }
});
