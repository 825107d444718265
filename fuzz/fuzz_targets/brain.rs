//! A brain is compiled, checked, and then played and explained for a moment.
#![no_main]

use hivestate_brain::Brain;
use hivestate_games::GAMES;
use hivestate_sim::{AgentId, Setup, Source, Take};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    if let Ok(brain) = Brain::compile(source.text()) {
        brain.check();
    }
    for game in GAMES {
        let Ok(brain) = game.compile(&source) else { continue };
        for finding in brain.check().with_advice() {
            source.warning(finding);
        }
        let mut setup = Setup::default();
        setup.brains.push(source.clone());
        let mut take = Take::start(game, &setup).unwrap();
        take.inspect(Some(AgentId(0)));
        for _ in 0..5 {
            take.tick();
        }
    }
});
