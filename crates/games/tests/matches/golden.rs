//! The same seed gives the same match in every build, watched or not. The test command runs this in the debug and
//! the release profile. A change that moves a hash changes how matches unfold. Unless it is only in a built-in brain
//! or level, which recordings carry with them, that game's `rules_version` must go up.
//!
//! The matches are listed in `golden.json`, so that the browser tests can play them in WebAssembly too.

use hivestate_sim::{AgentId, GameEntry, Setup, Ticks};
use serde::Deserialize;

#[derive(Deserialize)]
struct Table {
    seed: u64,
    seconds: f32,
    matches: Vec<Golden>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Golden {
    game: String,
    preset: Option<String>,
    level: Option<String>,
    minds: Vec<String>,
    #[serde(default)]
    settings: Vec<String>,
    hash: String,
}

fn final_hash(table: &Table, golden: &Golden, is_watched: bool) -> String {
    let game = hivestate_games::find(&golden.game).unwrap();
    let mut setup = Setup::default();
    setup.seed = table.seed;
    setup.limit = Some(Ticks::from_seconds(table.seconds));
    setup.preset = golden.preset.as_ref().map(|preset| game.preset(preset).unwrap());
    setup.level = golden.level.as_ref().map(|level| game.level(level).unwrap());
    setup.brains = golden.minds.iter().map(|mind| game.brain(mind).unwrap()).collect();
    setup.settings = golden.settings.clone();
    hash_of(game, &setup, is_watched)
}

fn hash_of(game: &GameEntry, setup: &Setup, is_watched: bool) -> String {
    let mut playing = game.start(setup).unwrap();
    while !playing.is_over() {
        playing.tick();
        if is_watched {
            let watched = AgentId(playing.now().0 % 7);
            std::hint::black_box(playing.shown().frame(None, Some(watched)));
            std::hint::black_box(playing.events());
            std::hint::black_box(playing.shown().news(None));
        }
    }
    playing.summary().hash
}

#[test]
fn matches_have_their_golden_hashes_watched_or_not() {
    let table: Table = serde_json::from_str(include_str!("golden.json")).unwrap();
    let expected: Vec<_> = table.matches.iter().map(|golden| golden.hash.clone()).collect();
    for is_watched in [false, true] {
        let hashes: Vec<_> =
            table.matches.iter().map(|golden| final_hash(&table, golden, is_watched)).collect();
        assert_eq!(hashes, expected, "watched: {is_watched}");
    }
}
