//! Other people's maps are read as they were meant, and can be played.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Outcome, shell};

pub const FLOOR_AREAS: [(&str, f64); 3] = [
    ("tiled/Tuxemon/maps/dragonscave.tmx", 322.0),
    ("tiled/pygame_tutorials/level1.tmx", 1334.26),
    ("tiled/map-starter-kit/office.tmj", 366.0),
];
/// Matches are played on these maps, and on every Pacman and Pelita layout.
pub const PLAYED: [&str; 3] =
    ["movingai/arena.map", "movingai/Berlin_0_256.map", "tiled/map-starter-kit/office.tmj"];

pub fn check_floor_area(hivestate: &Path, map: &Path) -> Outcome {
    let (_, expected) = FLOOR_AREAS.iter().find(|(name, _)| map.ends_with(name)).ok_or("no area is known")?;
    let found = &report(hivestate, "level --json", map)?["floor_area"];
    let agrees = found.as_f64().is_some_and(|found| (found - expected).abs() < 0.01);
    if agrees { Ok(()) } else { Err(format!("the floor is {expected}, and was read as {found}").into()) }
}

/// `classic` against itself scores from either side, and is never stuck.
pub fn check_captures(hivestate: &Path, map: &Path) -> Outcome {
    for side in ["red", "blue"] {
        let line = format!("diagnose ctf classic --json --matches 6 --side {side} --level");
        let diagnosis = report(hivestate, &line, map)?;
        let mean_score = diagnosis["means"][format!("score.{side}")].as_f64();
        if mean_score.is_none_or(|score| score == 0.0) {
            return Err(format!("{side} never scores").into());
        }
        let symptoms = diagnosis["symptoms"].as_array().ok_or("there is no list of symptoms")?;
        if let Some(stuck) = symptoms.iter().find(|symptom| symptom["code"] == "stuck") {
            return Err(stuck.to_string().into());
        }
    }
    Ok(())
}

fn report(hivestate: &Path, line: &str, map: &Path) -> Outcome<Value> {
    let printed = shell::output(Command::new(hivestate).args(line.split(' ')).arg(map), "")?;
    Ok(serde_json::from_str(&printed)?)
}
