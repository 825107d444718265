//! The one reader of what a class has handed in.
//!
//! `listing` lists a folder or a zip, `hand_in` sorts its files by student, and `matching` joins those to a roster. Then,
//! for one student at a time, `unpacking` opens their zips and `choice` picks their mind.

mod archive;
mod authorship;
mod candidate;
mod choice;
mod explanation;
mod export;
mod gradebook;
mod hand_in;
mod kinds;
mod labels;
mod listing;
mod matching;
mod roster;
mod scripts;
mod student;
mod text;
mod unpacking;
mod versions;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use hivestate_sim::{GameEntry, InputError, Source};

use crate::python_starter;
pub use authorship::Authorship;
pub use gradebook::Gradebook;
use hand_in::Sorted;
use listing::Listing;
use roster::Roster;
pub use student::{Student, Work};
pub(crate) use text::{TakenNames, printable};
use unpacking::Unpacker;

/// How to read a class.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ClassOptions {
    /// A list of the students, as CSV or with a name on each line. It gives their proper names and ids, and those who
    /// handed nothing in.
    pub roster: Option<PathBuf>,
    /// The minds that the students were given, besides those of the game's own assignment. An unchanged copy of one is passed over if a student has another mind.
    pub starters: Vec<Source>,
    /// With this, the whole path is what one student of this name handed in.
    pub one_student: Option<String>,
}

/// Everybody who handed something in or is on the roster, once each.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Class {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// A sentence on each thing that is in nobody's row, such as a file that belongs to no student.
    pub remarks: Vec<String>,
    /// Whether an export's file names or a roster said who the students are. If not, each file or folder was taken for one.
    pub is_identified: bool,
    /// The files and folders at its top that are nobody's.
    pub(crate) strays: Vec<PathBuf>,
}

impl Class {
    /// Reads a folder or a zip with a file or a folder for each student, or an export of Moodle, Canvas or Blackboard.
    /// Any other file is a class of one.
    ///
    /// Whatever is wrong with one student's files is that student's [`problem`](Student::problem), and no error.
    pub fn read(path: &Path, game: &GameEntry, options: &ClassOptions) -> Result<Self, InputError> {
        let roster = options.roster.as_deref().map(Roster::read).transpose()?;
        let mut listing = Listing::of(path)?;
        let Sorted { mut hand_ins, mut remarks, is_export, strays } = hand_in::sort(&mut listing, options);
        if let Some(roster) = &roster {
            hand_ins = matching::join(hand_ins, roster, &mut remarks);
        }
        let mut unpacker = Unpacker::new(listing);
        let starters = [options.starters.clone(), minds_in_the_handout(game)].concat();
        let mut students = Vec::new();
        for hand_in in hand_ins {
            let unpacked = unpacker.unpack(&hand_in.files)?;
            students.push(Student::new(hand_in, unpacked, game, &starters));
        }
        tell_apart(&mut students);
        students.sort_by_cached_key(|student| (student.name.to_lowercase(), student.name.clone()));
        Ok(Self { students, remarks, is_identified: is_export || roster.is_some(), strays })
    }

    /// For each student, the names of the games that their brains say they are for. No brain is compiled.
    pub fn games_named(path: &Path) -> Result<Vec<BTreeSet<String>>, InputError> {
        let mut listing = Listing::of(path)?;
        let sorted = hand_in::sort(&mut listing, &ClassOptions::default());
        let mut unpacker = Unpacker::new(listing);
        let mut games = Vec::new();
        for hand_in in sorted.hand_ins {
            games.push(candidate::games_named(&unpacker.unpack(&hand_in.files)?.files));
        }
        Ok(games)
    }
}

/// Some students hand in the whole folder that they were given, with its starters and its sparring partners.
fn minds_in_the_handout(game: &GameEntry) -> Vec<Source> {
    let mut minds = Vec::new();
    for file in game.info.assignment.iter().filter(|file| file.name.starts_with("handout/")) {
        if file.name.ends_with(".brain") {
            minds.push(file.into());
        } else if file.name.ends_with(".py") {
            minds.push(Source::new(file.name, &python_starter(Some(file.text), &game.vocabulary())));
        }
    }
    minds
}

/// Namesakes get their ids after their names. Those whom that does not tell apart get a number.
fn tell_apart(students: &mut [Student]) {
    let mut counts = BTreeMap::<String, usize>::new();
    for student in students.iter() {
        *counts.entry(student.name.clone()).or_default() += 1;
    }
    let mut taken = TakenNames::default();
    for student in students {
        if counts[&student.name] > 1
            && let Some(id) = &student.id
        {
            student.name = format!("{} ({id})", student.name);
        }
        student.name = taken.take(&student.name);
    }
}

fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!("cannot read {}: {cause}", path.display())).in_file(&path.to_string_lossy())
}
