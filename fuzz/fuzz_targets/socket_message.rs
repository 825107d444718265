//! A page's request is parsed by the server's own types, and what it carries for a match is given to one.
#![no_main]
#![allow(dead_code)]

#[path = "../../crates/hivestate/src/chart.rs"]
mod chart;
#[path = "../../crates/hivestate/src/server/protocol.rs"]
mod protocol;
#[path = "../../crates/hivestate/src/server/workshop_protocol.rs"]
mod workshop_protocol;

use hivestate_games::GAMES;
use hivestate_sim::{AgentId, Input, Setup};
use protocol::Request;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut setup, mut watched) = (Setup::default(), None);
    let inputs = match serde_json::from_str(text) {
        Ok(Request::Control { controls, number }) => {
            vec![Input::Pilot(AgentId(number), true), Input::Control(AgentId(number), controls)]
        }
        Ok(Request::TakeOver { agent: Some(agent) }) => vec![Input::Pilot(AgentId(agent), true)],
        Ok(Request::Click { at }) => vec![Input::Click(at)],
        Ok(Request::Watch { agent }) => {
            watched = agent.map(AgentId);
            Vec::new()
        }
        Ok(Request::Start { choices, .. } | Request::Host { choices, .. } | Request::Propose { choices }) => {
            setup.settings = choices.settings;
            Vec::new()
        }
        _ => return,
    };
    for mut playing in GAMES.iter().filter_map(|game| game.start(&setup).ok()) {
        playing.inspect(watched);
        inputs.iter().for_each(|input| _ = playing.apply(input));
        playing.tick();
        playing.shown().frame(watched, watched);
    }
});
