//! A folder of minds that were handed in.

use std::fs;
use std::path::{Path, PathBuf};

use hivestate_arena::{BotOptions, Scenario, read_mind};
use hivestate_sim::{InputError, Source};
use rayon::prelude::*;

use super::files::{self, SCRIPTS};
use super::{Case, Played};
use crate::failure::remark;
use crate::words::counted;

enum Submission {
    /// It is read once, so that a change to it cannot mix two versions.
    Brain(Result<Source, InputError>),
    Bot(BotOptions),
}

/// For each submission in turn, every scenario. One that does not load fails them all, and the rest go on.
/// Bots are other people's programs, so they are run only if there are options for them.
pub(super) fn try_all<'a>(
    scenarios: &'a [Scenario],
    folder: &Path,
    bots: Option<BotOptions>,
) -> Result<Vec<Case<'a>>, InputError> {
    let submissions = find(folder, bots)?;
    let try_one = |(path, submission): &(PathBuf, Submission), scenario: &'a Scenario| {
        let mind = match submission {
            Submission::Brain(brain) => brain.clone(),
            Submission::Bot(options) => read_mind(&scenario.game, path, options),
        };
        let name = if path == folder { path } else { path.strip_prefix(folder).unwrap_or(path) };
        Case {
            scenario,
            name: name.display().to_string(),
            played: mind.and_then(|mind| Played::of(scenario, mind)),
        }
    };
    let rows = submissions.par_iter();
    Ok(rows
        .flat_map(|submission| scenarios.par_iter().map(|scenario| try_one(submission, scenario)))
        .collect())
}

/// In the order of their paths.
fn find(folder: &Path, bots: Option<BotOptions>) -> Result<Vec<(PathBuf, Submission)>, InputError> {
    let mut found = Vec::new();
    let is_one_script = !folder.is_dir() && files::is_of_kind(folder, &SCRIPTS);
    if let Some(options) = bots
        && is_one_script
    {
        return Ok(vec![(folder.into(), Submission::Bot(options))]);
    }
    for file in files::search(folder, &["brain"])? {
        let brain = Source::read(&file);
        found.push((file, Submission::Brain(brain)));
    }
    match bots {
        Some(options) => {
            for bot in bots_in(folder)? {
                found.push((bot, Submission::Bot(options)));
            }
            found.sort_by(|(one, _), (other, _)| one.cmp(other));
        }
        None => remark_on_bots(folder)?,
    }
    if found.is_empty() {
        let kinds = if bots.is_some() { ".brain file or bot" } else { ".brain file" };
        return Err(files::error_about(folder, format!("there is no {kinds} in {}", folder.display())));
    }
    Ok(found)
}

/// As in a tournament, each script in the folder itself is a bot. So is each folder in it that has no brain, and has a
/// script or a program called `bot`.
fn bots_in(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let mut bots = Vec::new();
    if !folder.is_dir() {
        return Ok(bots);
    }
    let unreadable = |error| files::cannot_read(folder, error);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        if !files::is_hidden(&path) && is_bot(&path)? {
            bots.push(path);
        }
    }
    Ok(bots)
}

fn is_bot(path: &Path) -> Result<bool, InputError> {
    if !path.is_dir() {
        return Ok(files::is_of_kind(path, &SCRIPTS));
    }
    let has_program = path.join("bot").is_file() || !files::search(path, &SCRIPTS)?.is_empty();
    Ok(has_program && files::search(path, &["brain"])?.is_empty())
}

/// A tournament takes bots from the same folder, so a teacher may expect marks for them.
fn remark_on_bots(folder: &Path) -> Result<(), InputError> {
    let mut scripts = files::search(folder, &SCRIPTS)?;
    scripts.retain(|file| files::is_of_kind(file, &SCRIPTS));
    if let Some(first) = scripts.first() {
        remark(format!(
            "Only brains get marks, so this passes over {}, such as {}. To mark bots too, add --with-bots, \
             and --sandbox unless you trust them.",
            counted(scripts.len(), "script"),
            first.display()
        ));
    }
    Ok(())
}
