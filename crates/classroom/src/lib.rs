//! Marks a class against an assignment, and writes the teacher's report and each student's feedback.
//!
//! ```no_run
//! # use std::path::Path;
//! use hivestate_classroom::{Assignment, Grading, GradingOptions};
//! use hivestate_sim::{GameEntry, InputError, NEVER};
//!
//! fn mark(games: &[GameEntry]) -> Result<(), InputError> {
//!     let mut bots = hivestate_arena::BotOptions::default();
//!     bots.sandbox = Some(512);
//!     let assignment = Assignment::read(Path::new("assignment.toml"), games, bots)?;
//!     let options = GradingOptions::default();
//!     let grading = Grading::open(&assignment, &["export.zip".into()], Path::new("marks"), options, NEVER)?;
//!     grading.play(&|| {}, NEVER)?;
//!     for student in grading.finish()?.students {
//!         println!("{}: {} of {}", student.name, student.marks, student.out_of);
//!     }
//!     Ok(())
//! }
//! ```

mod assignment;
mod gradescope;
mod marking;
mod marks;
mod output;
mod similarity;

use std::io::{self, Write};
use std::path::Path;

use hivestate_sim::InputError;

pub use assignment::Assignment;
#[doc(hidden)]
pub use assignment::assignment_schema;
pub use marking::{Grading, GradingOptions};
pub use marks::{LineMarks, Marks, SimilarPair, StudentMarks};

/// An error whose message names this file or folder.
fn error_about(path: &Path, message: String) -> InputError {
    InputError::new(message).in_file(&path.to_string_lossy())
}

fn cannot(verb: &str, path: &Path, cause: impl std::fmt::Display) -> InputError {
    error_about(path, format!("cannot {verb} {}: {cause}", path.display()))
}

/// Writes a file whole or not at all.
fn write_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), InputError> {
    hivestate_arena::files::replace(path, contents).map_err(|error| cannot("write", path, error))
}

/// As in `1 match` and `2 matches`.
fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or_default() {
        1 => format!("1 {noun}"),
        count if noun.ends_with("ch") => format!("{count} {noun}es"),
        count => format!("{count} {noun}s"),
    }
}
