//! A brain is compiled, checked, and then played and explained for a moment.
#![no_main]

use hivestate_brain::Brain;
use hivestate_games::GAMES;
use hivestate_sim::{AgentId, Setup, Source};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    _ = Brain::compile(source.text()).map(|brain| brain.check());
    for game in GAMES {
        let Ok(brain) = game.compile(&source) else { continue };
        brain.check().list.iter().for_each(|finding| _ = source.warning(finding));
        let mut setup = Setup::default();
        setup.brains.push(source.clone());
        let mut playing = game.start(&setup).unwrap();
        playing.inspect(Some(AgentId(0)));
        (0..5).for_each(|_| playing.tick());
    }
});
