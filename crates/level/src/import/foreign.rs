//! Files of a kind that is not read. Our own format may have any extension, so the text has the last word.

use serde::de::IgnoredAny;

use crate::LevelError;
use crate::formats::WHICH_ARE_READ;

/// Every level of ours has one of these.
const GROUND_KEYS: [&str; 4] = ["grid", "size", "ground", "random"];

/// Refuses a file that is plainly not in our own format, which would else be blamed for its TOML.
pub(super) fn check(extension: &str, text: &str) -> Result<(), LevelError> {
    let what = match extension {
        "level" | "toml" => return Ok(()),
        "ldtk" | "ldtkl" => "this is an LDtk file, which is not read (LDtk can save Tiled maps as well)",
        "world" => "this is a Tiled world, which is not read (give one of its maps)",
        "tiled-project" => "this is a Tiled project, which is not a level (give one of its maps)",
        "tscn" => "this is a Godot scene, which is not read",
        _ if text.lines().any(sets_ground) => return Ok(()),
        _ => "this kind of file is not read as a level",
    };
    match toml::from_str::<IgnoredAny>(text) {
        Ok(_) => Ok(()),
        Err(_) => Err(LevelError::new(format!("{what}: {WHICH_ARE_READ}"))),
    }
}

fn sets_ground(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| GROUND_KEYS.contains(&key.trim()))
}
