//! A bot's line is given to each game as a batch of questions, and then as its orders. The game then plays on.
#![no_main]

use std::sync::{LazyLock, Mutex};

use hivestate_games::GAMES;
use hivestate_sim::{AgentId, AnyMatch, Input, QuestionTally, Setup, Source};

static STARTED: LazyLock<Mutex<Vec<Box<dyn AnyMatch>>>> = LazyLock::new(|| {
    let mut matches = Vec::new();
    for game in GAMES {
        let mut setup = Setup::default();
        setup.brains.push(Source::bot("fuzz", None));
        if game.info.name == "bees" {
            setup.settings.push("starting_bees=3".into());
        }
        matches.push(game.start(&setup).unwrap());
    }
    Mutex::new(matches)
});

libfuzzer_sys::fuzz_target!(|line: &str| {
    for started in STARTED.lock().unwrap().iter() {
        let mut playing = started.snapshot().unwrap();
        if let Ok(reply) = playing.answer_batch(0, line, &mut QuestionTally::default()) {
            let reply: serde_json::Value = serde_json::from_str(&reply).unwrap();
            assert!(reply["answers"].is_array(), "{reply}");
        }
        if playing.apply(&Input::Answer(0, line.into(), Vec::new())).is_err() {
            continue;
        }
        for _ in 0..3 {
            playing.tick();
        }
        for agent in (0..playing.agents() as u32).map(AgentId) {
            let (_, whereabouts) = playing.agent(agent).unwrap();
            assert!(whereabouts.at.iter().all(|axis| axis.is_finite()));
        }
    }
});
