//! The binary, tested as a process.

mod assignments;
mod bots;
mod budget;
mod challenges;
mod check;
mod class;
mod compare;
mod course;
mod diagnose;
#[cfg(target_os = "linux")]
mod disk;
mod fmt;
mod grading;
mod help;
#[cfg(unix)]
mod interrupts;
mod json;
mod ladder;
mod layers;
mod levels;
mod locked_files;
mod lsp;
mod mistakes;
mod pipes;
mod presets;
mod program;
mod replay;
mod rubric;
mod run;
mod scenarios;
mod schemas;
#[cfg(feature = "page")]
mod server;
mod tournament;
mod trace;
mod trees;
mod trials;
mod tutorial;
mod why;
