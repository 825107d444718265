//! Each game's part of the course. Its files are in one folder, `course`, since their order runs through all the games.

use hivestate_sim::BuiltIn;

macro_rules! course_files {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../course/", $name)) }),*]
    };
}

pub(crate) const CTF: &[BuiltIn] = course_files![
    "01-move.scenario",
    "02-sense.scenario",
    "03-two-states.scenario",
    "04-priorities.scenario",
    "05-flapping.scenario",
    "06-timers.scenario",
    "10-tree.scenario",
    "11-scores.scenario",
    "12-cover.scenario",
    "13-teamwork.scenario",
    "14-keeper.scenario",
    "15-items.scenario",
    "16-champion.scenario",
    "guard.brain",
    "pacer.brain",
    "sentry.brain"
];

pub(crate) const BEES: &[BuiltIn] = course_files!["07-forage.scenario", "08-memory.scenario"];

pub(crate) const PROFESSOR: &[BuiltIn] = course_files!["09-ping.scenario"];
