//! The submissions in a folder, and which of them can take part.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hivestate_sim::{Forfeit, GameEntry, InputError, MindKind, Runner, ShouldStop, Source};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::store::{self, Store};
use super::{Absentee, error_about};
use crate::bots::submission::{Submission, contents, is_mind};
use crate::{Series, fail_if_stopped};

const MOST_ENTRIES: usize = 1000;

/// A mind that takes part.
pub(super) struct Entrant {
    pub name: String,
    /// In the database.
    pub row: i64,
    pub submission: Arc<Submission>,
}

/// Each submission's name and path, in order. A name is the file's stem, unless two share that.
pub(super) fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>, InputError> {
    let mut paths = contents(folder)
        .map_err(|error| error_about(folder, format!("cannot read {}: {error}", folder.display())))?;
    paths.retain(|path| !path.join(store::FILE).exists());
    if paths.len() > MOST_ENTRIES {
        return Err(error_about(
            folder,
            format!("{} has more than {MOST_ENTRIES} entries", folder.display()),
        ));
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

/// Sorts the submissions into those that load, which are stored with the series' extra entries, and those that do not.
pub(super) fn admit(
    game: &GameEntry,
    series: &Series,
    submissions: Vec<(String, PathBuf)>,
    store: &Store,
    should_stop: ShouldStop,
) -> Result<(Vec<Entrant>, Vec<Absentee>), InputError> {
    check_names_differ(&submissions, &series.extra_entries)?;
    let side = series.side.unwrap_or(0);
    let try_one = |(name, path): (String, PathBuf)| {
        fail_if_stopped(should_stop)?;
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let submission = match Submission::read(game, &path, &file_name, series.bots) {
            Ok(submission) => submission,
            Err(cause) => return Ok(Err(Absentee::unloadable(&name, &path, &cause))),
        };
        match fault_on_starting(game, series, side, &submission, should_stop)? {
            Some(fault) => Ok(Err(Absentee::unready(&name, &path, &fault))),
            None => Ok(Ok((name, submission))),
        }
    };
    let tried: Vec<_> = submissions.into_par_iter().map(try_one).collect::<Result<_, InputError>>()?;
    let mut entrants = Vec::new();
    let mut absent = Vec::new();
    for loaded in tried {
        match loaded {
            Ok((name, submission)) => entrants.push(Entrant::stored(name, submission, store)?),
            Err(absentee) => absent.push(absentee),
        }
    }
    for mind in &series.extra_entries {
        let submission = chosen_mind(game, series, side, mind, should_stop)?;
        entrants.push(Entrant::stored(mind.name().into(), submission, store)?);
    }
    Ok((entrants, absent))
}

fn check_names_differ(submissions: &[(String, PathBuf)], extra_entries: &[Source]) -> Result<(), InputError> {
    for (index, mind) in extra_entries.iter().enumerate() {
        let name = mind.name();
        if let Some((_, path)) = submissions.iter().find(|(taken, _)| taken == name) {
            let message =
                format!("there is already an entry called `{name}`: rename {} to enter both", path.display());
            return Err(error_about(path, message));
        }
        if extra_entries[..index].iter().any(|earlier| earlier.name() == name) {
            return Err(InputError::new(format!("`{name}` is already entered: enter it only once")));
        }
    }
    Ok(())
}

/// Stores the minds of the sides that the entries do not play.
pub(super) fn fixed_minds(
    game: &GameEntry,
    series: &Series,
    store: &Store,
    should_stop: ShouldStop,
) -> Result<Vec<Entrant>, InputError> {
    let mut fixed = Vec::new();
    for (side, mind) in series.setup.brains.iter().enumerate() {
        if series.side.is_some_and(|judged| judged != side) {
            let submission = chosen_mind(game, series, side, mind, should_stop)?;
            fixed.push(Entrant::stored(mind.name().into(), submission, store)?);
        }
    }
    Ok(fixed)
}

impl Entrant {
    fn stored(name: String, submission: Submission, store: &Store) -> Result<Self, InputError> {
        let row = store.intern("entries", &submission, &submission.source())?;
        Ok(Self { name, row, submission: submission.into() })
    }
}

/// A mind that the organiser has chosen, so that it is an error if it does not load. A bot is read afresh from the path
/// that is its name, because a match may be played on another machine, and a changed bot must play again.
fn chosen_mind(
    game: &GameEntry,
    series: &Series,
    side: usize,
    mind: &Source,
    should_stop: ShouldStop,
) -> Result<Submission, InputError> {
    let name = mind.name();
    let submission = match mind.kind() {
        MindKind::Rust => Submission::Rust(mind.clone(), hash_of_this_program()?),
        MindKind::Bot if !Path::new(name).exists() => {
            let message =
                format!("a tournament keeps a copy of each bot, so give `{name}` as a file or a folder");
            return Err(InputError::new(message));
        }
        MindKind::Bot => {
            Submission::read(game, Path::new(name), name, series.bots).map_err(|cause| cause.about(name))?
        }
        _ => Submission::Brain(mind.clone()),
    };
    let mut setup = series.round(0);
    setup.brains[side] = submission.source();
    game.start(&setup)?;
    if let Some(fault) = fault_on_starting(game, series, side, &submission, should_stop)? {
        let mut error = InputError::new(format!("cannot start {name}: {}", fault.reason)).in_file(name);
        if let Some(line) = fault.output.last() {
            error = error.note(line);
        }
        return Err(error);
    }
    Ok(submission)
}

/// Starts a bot once, to see that it gets ready.
fn fault_on_starting(
    game: &GameEntry,
    series: &Series,
    side: usize,
    submission: &Submission,
    should_stop: ShouldStop,
) -> Result<Option<Forfeit>, InputError> {
    let mind = submission.source();
    if !mind.is_bot() {
        return Ok(None);
    }
    let mut setup = series.round(0);
    setup.brains.fill(Source::bot("", None));
    setup.brains[side] = mind;
    let mut faults = Runner::start(game, &setup)?.start_bots_unless(should_stop)?;
    fail_if_stopped(should_stop)?;
    Ok(faults.pop())
}

fn hash_of_this_program() -> Result<u64, InputError> {
    match std::env::current_exe().and_then(fs::read) {
        Ok(bytes) => Ok(xxh3_64(&bytes)),
        Err(error) => Err(InputError::new(format!(
            "cannot read this program, to tell whether its Rust minds have changed: {error}"
        ))),
    }
}
