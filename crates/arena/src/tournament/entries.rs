//! The submissions in a folder, and which of them can take part.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hivestate_sim::{Bots, GameEntry, InputError, ShouldStop};
use rayon::prelude::*;

use super::Absentee;
use super::store::{self, Store};
use crate::bots::submission::{Submission, contents, is_mind};
use crate::{Series, stopped};

const MOST_ENTRIES: usize = 1000;

/// A submission that takes part.
pub(super) struct Entrant {
    pub name: String,
    /// In the database.
    pub row: i64,
    pub submission: Arc<Submission>,
}

/// Each submission's name and path, in order. A name is the file's stem, unless two share that.
pub(super) fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>, InputError> {
    let mut paths = contents(folder)
        .map_err(|error| InputError::new(format!("cannot read {}: {error}", folder.display())))?;
    paths.retain(|path| !path.join(store::FILE).exists());
    if paths.len() > MOST_ENTRIES {
        return Err(InputError::new(format!("{} has more than {MOST_ENTRIES} entries", folder.display())));
    }
    let short_names: Vec<_> = paths.iter().map(|path| short_name(path)).collect();
    let mut named = Vec::new();
    for (path, &short_name) in paths.iter().zip(&short_names) {
        let is_unique = short_names.iter().filter(|&&other| other == short_name).count() == 1;
        let name = if is_unique { short_name } else { path.file_name() };
        named.push((name.unwrap_or_default().to_string_lossy().replace(char::is_control, "?"), path.clone()));
    }
    Ok(named)
}

fn short_name(path: &Path) -> Option<&OsStr> {
    if is_mind(path) { path.file_stem() } else { path.file_name() }
}

/// Sorts the submissions into those that load, which are stored, and those that do not.
pub(super) fn admit(
    game: &GameEntry,
    series: &Series,
    submissions: Vec<(String, PathBuf)>,
    store: &Store,
    should_stop: ShouldStop,
) -> Result<(Vec<Entrant>, Vec<Absentee>), InputError> {
    let try_one = |(name, path): (String, PathBuf)| {
        let loaded = load(game, series, &path, should_stop);
        if should_stop() { Err(stopped()) } else { Ok((name, loaded)) }
    };
    let tried: Vec<_> = submissions.into_par_iter().map(try_one).collect::<Result<_, _>>()?;
    let mut entrants = Vec::new();
    let mut absent = Vec::new();
    for (name, loaded) in tried {
        match loaded {
            Ok(submission) => {
                let row = store.intern("entries", &submission, &submission.source())?;
                entrants.push(Entrant { name, row, submission: submission.into() });
            }
            Err(error) => absent.push(Absentee { name, error }),
        }
    }
    Ok((entrants, absent))
}

fn load(
    game: &GameEntry,
    series: &Series,
    path: &Path,
    should_stop: ShouldStop,
) -> Result<Submission, String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let submission = Submission::read(game, path, &name, series.bots)?;
    let mut setup = series.round(0);
    setup.brains = vec![submission.source()];
    let mut bots = Bots::new(game, &setup).map_err(|error| error.to_string())?;
    let mut faults = bots.start_unless(should_stop).ok_or_else(|| stopped().to_string())?;
    match faults.pop() {
        Some(fault) => Err([vec![fault.reason], fault.output].concat().join("\n")),
        None => Ok(submission),
    }
}
