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
    "guard.brain",
];
