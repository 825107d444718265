//! The rows of marks for what a class has handed in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hivestate_arena::{Authorship, BotOptions, Class, ClassOptions, Scenario, Student, read_mind};
use hivestate_sim::{GameEntry, InputError, Source};
use rayon::prelude::*;

use super::{Case, Played};
use crate::brain_file::SCRIPTS;
use crate::failure::remark;
use crate::file_search;
use crate::words::counted;

const BOT_NOT_RUN: &str = "it is a bot, and bots are run only with --with-bots";

struct Row<'a> {
    name: String,
    mind: Mind<'a>,
    /// A file that is marked under its own name, with nothing more to say, has none.
    authorship: Option<Authorship>,
}

enum Mind<'a> {
    BrainFile(PathBuf),
    /// One that lies loose in a plain folder runs where it is.
    Script(&'a Student, &'a Path),
    Of(&'a Student),
}

/// For each submission in turn, every scenario. One that does not load fails them all, and the rest go on.
/// Bots are other people's programs, so they are run only if there are options for them.
pub(super) fn try_all<'a>(
    scenarios: &'a [Scenario],
    folder: &Path,
    roster: Option<&Path>,
    bots: Option<BotOptions>,
) -> Result<Vec<Case<'a>>, InputError> {
    let game = &scenarios[0].game;
    let mut options = ClassOptions::default();
    options.roster = roster.map(PathBuf::from);
    let class = Class::read(folder, game, &options)?;
    for line in &class.remarks {
        remark(line);
    }
    let mut rows = rows(&class, folder)?;
    if rows.is_empty() {
        let kinds = if bots.is_some() { ".brain file or bot" } else { ".brain file" };
        return Err(file_search::error_about(folder, format!("there is no {kinds} in {}", folder.display())));
    }
    if bots.is_none() {
        pass_over_bots(&mut rows);
    }
    let try_row = |row: Row| -> Vec<_> {
        // It is read once, so that a change to it cannot mix two versions.
        let mind = row.read(game, bots.unwrap_or_default());
        let authorship = row.authorship.map(Arc::new);
        let try_one = |scenario: &'a Scenario| Case {
            scenario,
            name: row.name.clone(),
            played: mind.clone().and_then(|mind| Played::of(scenario, mind)),
            authorship: authorship.clone(),
        };
        scenarios.par_iter().map(try_one).collect()
    };
    Ok(rows.into_par_iter().flat_map_iter(try_row).collect())
}

/// Where an export or a roster says who the students are, each has one row. Otherwise a folder may as well be a section
/// as a student, so every brain has a row, and so has each student whom that leaves out.
fn rows<'a>(class: &'a Class, folder: &Path) -> Result<Vec<Row<'a>>, InputError> {
    let mut brains = Vec::new();
    if !class.is_identified
        && (folder.is_dir() || !file_search::is_of_kind(folder, &["zip"]) && !is_a_script(folder))
    {
        brains = file_search::search(folder, &["brain"])?;
    }
    let with_brains: BTreeSet<_> = brains.iter().flat_map(|brain| brain.ancestors()).collect();
    let mut rows = BTreeMap::new();
    for brain in &brains {
        let row =
            Row { name: name_of(brain, folder), mind: Mind::BrainFile(brain.clone()), authorship: None };
        rows.insert((PathBuf::from(&row.name), 0), row);
    }
    for (number, student) in (1..).zip(&class.students) {
        let row = row_of(student, folder, class.is_identified);
        let has_brain_rows = student.places.iter().any(|place| with_brains.contains(place.as_path()));
        match (&row.mind, rows.get_mut(&(PathBuf::from(&row.name), 0))) {
            (Mind::BrainFile(_), Some(same)) => *same = row,
            _ if student.problem.is_some() && (has_brain_rows || brains == [folder]) => {}
            _ => _ = rows.insert((PathBuf::from(&row.name), number), row),
        }
    }
    Ok(rows.into_values().collect())
}

/// A brain's file gives a row its path for a name, and a bot's file or folder does too. The rest go by the student.
fn row_of<'a>(student: &'a Student, folder: &Path, is_identified: bool) -> Row<'a> {
    let mut row =
        Row { name: student.name.clone(), mind: Mind::Of(student), authorship: Some(student.into()) };
    let Some(path) = student.path() else { return row };
    let place = student.places.iter().find(|place| path.starts_with(place) && place.parent() == Some(folder));
    if file_search::is_of_kind(path, &["brain"]) || path == folder && !student.has_bot() {
        row.name = name_of(path, folder);
        row.mind = Mind::BrainFile(path.into());
    } else if student.has_bot() && (path == folder || place.is_some()) {
        row.name = name_of(place.map_or(path, PathBuf::as_path), folder);
        if !is_identified && is_a_script(place.map_or(path, PathBuf::as_path)) {
            row.mind = Mind::Script(student, path);
        }
    }
    if !is_identified && student.choice.is_none() {
        row.authorship = None;
    }
    row
}

fn name_of(path: &Path, folder: &Path) -> String {
    let name = if path == folder { path } else { path.strip_prefix(folder).unwrap_or(path) };
    name.display().to_string()
}

fn is_a_script(path: &Path) -> bool {
    !path.is_dir() && file_search::is_of_kind(path, &SCRIPTS)
}

/// A tournament takes bots from the same folder, so a teacher may expect marks for them.
fn pass_over_bots(rows: &mut [Row]) {
    let mut passed_over = Vec::new();
    for row in rows {
        let student = match row.mind {
            Mind::Of(student) | Mind::Script(student, _) if student.has_bot() => student,
            _ => continue,
        };
        row.authorship.get_or_insert_with(|| student.into()).problem = Some(BOT_NOT_RUN.into());
        passed_over.push(
            student.path().map_or(format!("that of {}", student.name), |path| path.display().to_string()),
        );
    }
    if let Some(first) = passed_over.first() {
        remark(format!(
            "Only brains get marks, so this passes over {}, such as {}. To mark bots too, add --with-bots, \
             and --sandbox unless you trust them.",
            counted(passed_over.len(), "script"),
            first.replace(char::is_control, "?")
        ));
    }
}

impl Row<'_> {
    fn read(&self, game: &GameEntry, bots: BotOptions) -> Result<Source, InputError> {
        if let Some(problem) = self.authorship.as_ref().and_then(|authorship| authorship.problem.as_ref()) {
            return Err(InputError::new(problem));
        }
        match &self.mind {
            Mind::BrainFile(path) => Source::read(path),
            Mind::Script(_, path) => read_mind(game, path, &bots),
            Mind::Of(student) => Ok(student.load(game, bots)?.mind),
        }
    }
}
