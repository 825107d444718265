//! Each game's assignment for a class. Their files are in the folder `assignments`, laid out as a teacher gets them.

use hivestate_sim::BuiltIn;

#[cfg(feature = "files")]
macro_rules! assignment_files {
    ($game:literal: $($path:literal),* $(,)?) => {
        &[$(BuiltIn { name: $path, text: include_str!(concat!("../assignments/", $game, "/", $path)) }),*]
    };
}

/// A program with no disk could not write them out. This also keeps the answers out of the site.
#[cfg(not(feature = "files"))]
macro_rules! assignment_files {
    ($game:literal: $($path:literal),* $(,)?) => {
        &[]
    };
}

pub(crate) const CTF: &[BuiltIn] = assignment_files![
    "ctf":
    "answer.brain",
    "assignment.toml",
    "handout/brief.md",
    "handout/sparring/sentry.brain",
    "handout/sparring/thief.brain",
    "handout/starter.brain",
    "handout/starter.py",
    "handout/tests/1-states.scenario",
    "handout/tests/2-fleeing.scenario",
    "handout/tests/3-items.scenario",
    "handout/tests/4-teamwork.scenario",
    "hidden/1-states.scenario",
    "hidden/2-fleeing.scenario",
    "hidden/3-items.scenario",
    "hidden/4-teamwork.scenario",
];

pub(crate) const BEES: &[BuiltIn] = assignment_files![
    "bees":
    "answer.brain",
    "assignment.toml",
    "handout/brief.md",
    "handout/starter.brain",
    "handout/starter.py",
    "handout/tests/1-movement.scenario",
    "handout/tests/2-gathering.scenario",
    "handout/tests/3-harvest.scenario",
    "hidden/1-movement.scenario",
    "hidden/2-gathering.scenario",
    "hidden/3-harvest.scenario",
];

pub(crate) const PROFESSOR: &[BuiltIn] = assignment_files![
    "professor":
    "answer.brain",
    "assignment.toml",
    "handout/brief.md",
    "handout/sparring/leaver.brain",
    "handout/starter.brain",
    "handout/starter.py",
    "handout/tests/1-alone.scenario",
    "handout/tests/2-together.scenario",
    "handout/tests/3-all-clear.scenario",
    "hidden/1-alone.scenario",
    "hidden/2-together.scenario",
    "hidden/leaver.brain",
    "hidden/returner.brain",
];
