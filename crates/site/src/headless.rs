//! Matches with no page, as the commands `run` and `replay --verify` play them.
//!
//! The tests and the benchmark use these to hold the very file that ships to the native build.

use hivestate_sim::{InputError, Recording, Setup, Ticks, Verification};
use serde::Deserialize;

/// A match of built-in parts, each by its name.
#[derive(Deserialize)]
struct NamedMatch {
    game: String,
    preset: Option<String>,
    level: Option<String>,
    minds: Vec<String>,
    #[serde(default)]
    settings: Vec<String>,
    seed: u64,
    seconds: f32,
}

/// Plays the match that this JSON names, and gives its final hash.
pub fn play(json: &str) -> Result<String, InputError> {
    let named: NamedMatch = serde_json::from_str(json).map_err(|error| InputError::new(error.to_string()))?;
    let game = hivestate_games::find(&named.game)?;
    let mut setup = Setup::default();
    setup.seed = named.seed;
    setup.limit = Some(Ticks::from_seconds(named.seconds));
    setup.settings = named.settings;
    if let Some(preset) = &named.preset {
        setup.preset = Some(game.preset(preset)?);
    }
    if let Some(level) = &named.level {
        setup.level = Some(game.level(level)?);
    }
    for mind in &named.minds {
        setup.brains.push(game.brain(mind)?);
    }
    let mut playing = game.start(&setup)?;
    while !playing.is_over() {
        playing.tick();
    }
    Ok(playing.summary().hash)
}

/// Whether a recording is whole, and every tick of it is the same when it is simulated again.
pub fn verify(bytes: Vec<u8>) -> Result<bool, InputError> {
    let recording = Recording::from_bytes("the recording", bytes)?;
    let game = hivestate_games::find(recording.game())?;
    Ok(recording.verify(game)? == Verification::Same && recording.is_whole())
}
