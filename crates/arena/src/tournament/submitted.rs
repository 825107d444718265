//! The entries that a class makes, and what each is called.
//!
//! The database knows an entry by a hash of its files and its file's name. So whatever can be read as a plain file or
//! folder is read and named as one, even in an export, and its stored results keep counting.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use hivestate_sim::{GameEntry, InputError};

use super::disguise::Disguise;
use super::error_about;
use crate::bots::submission::{Submission, Unloadable, contents, is_mind, main_file};
use crate::class::{TakenNames, printable};
use crate::{Authorship, BotOptions, Class, Student};

const MOST_ENTRIES: usize = 1000;

/// An entry, which may yet fail to load.
pub(super) struct Submitted {
    pub name: String,
    /// Its file or folder, or else the zip of the whole class.
    pub path: PathBuf,
    /// A stray file has none.
    pub student: Option<Student>,
    is_plain: bool,
    pub disguise: Option<Disguise>,
}

impl Submitted {
    pub fn load(&self, game: &GameEntry, bots: BotOptions) -> Result<Submission, Unloadable> {
        match &self.student {
            Some(student) if !self.is_plain => student.submission(game, &self.name, bots),
            Some(_) => Submission::read(game, &self.path, &file_name(&self.path).to_string_lossy(), bots),
            None => Err(Unloadable::not_a_mind()),
        }
    }

    /// The name that results give it.
    pub fn shown_name(&self) -> &str {
        self.disguise.as_ref().map_or(&self.name, |disguise| &disguise.alias)
    }

    /// An alias leaves nothing to tell.
    pub fn authorship(&self) -> Option<Authorship> {
        self.student.as_ref().filter(|_| self.disguise.is_none()).map(Authorship::from)
    }
}

/// In the order of their files, or of their names in a zip.
pub(super) fn list(folder: &Path, class: Class) -> Result<Vec<Submitted>, InputError> {
    let plain_names = plain_names(folder);
    let mut entries = Vec::new();
    for student in class.students {
        entries.push(entry_of(student, folder, &plain_names, class.is_identified));
    }
    // Where nothing says who the students are, any file may have been meant as an entry.
    for path in class.strays.into_iter().filter(|_| !class.is_identified) {
        let name = printable(&file_name(&path).to_string_lossy());
        entries.push(Submitted { name, path, student: None, is_plain: false, disguise: None });
    }
    if entries.len() > MOST_ENTRIES {
        return Err(error_about(
            folder,
            format!("{} has more than {MOST_ENTRIES} entries", folder.display()),
        ));
    }
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    let mut taken = TakenNames::default();
    for entry in &mut entries {
        entry.name = taken.take(&entry.name);
    }
    Ok(entries)
}

fn entry_of(
    student: Student,
    folder: &Path,
    plain_names: &BTreeMap<PathBuf, String>,
    is_identified: bool,
) -> Submitted {
    let holding =
        student.places.iter().find(|place| student.path().is_some_and(|file| file.starts_with(place)));
    let path = holding.or(student.places.first()).map_or(folder, PathBuf::as_path).to_owned();
    let plain_mind =
        if path.is_dir() { main_file(&path).ok() } else { Some(path.clone()).filter(|path| is_mind(path)) };
    let plain_name = plain_names.get(&path);
    // An export without folders leaves a bot's files side by side.
    let is_incomplete = is_identified && !path.is_dir() && student.needs_other_files();
    let is_plain = plain_name.is_some()
        && holding.is_some()
        && plain_mind.as_deref() == student.path()
        && !is_incomplete;
    let keeps_plain_name = match student.problem {
        Some(_) => !is_identified,
        None => plain_mind.is_some(),
    };
    let name = plain_name.filter(|_| keeps_plain_name).unwrap_or(&student.name).clone();
    Submitted { name, path, student: Some(student), is_plain, disguise: None }
}

/// A mind's file gives its stem, unless two share that. A zip has none of these.
fn plain_names(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = contents(folder).unwrap_or_default();
    let mut counts = BTreeMap::<&OsStr, usize>::new();
    for path in &paths {
        *counts.entry(short_name(path)).or_default() += 1;
    }
    let mut names = BTreeMap::new();
    for path in &paths {
        let name = if counts[short_name(path)] == 1 { short_name(path) } else { file_name(path) };
        names.insert(path.clone(), printable(&name.to_string_lossy()));
    }
    names
}

fn short_name(path: &Path) -> &OsStr {
    if is_mind(path) { path.file_stem().unwrap_or_default() } else { file_name(path) }
}

fn file_name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}
