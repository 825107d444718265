//! A file of scenarios is read, which also sets each up.
#![no_main]

use hivestate_arena::Scenario;
use hivestate_games::GAMES;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    _ = Scenario::read(file.path(), GAMES);
});
