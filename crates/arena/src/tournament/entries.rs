//! Which of the submissions can take part.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use hivestate_sim::{Forfeit, GameEntry, InputError, MindKind, Runner, ShouldStop, Source};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::disguise::Disguise;
use super::store::Store;
use super::submitted::Submitted;
use super::{Absentee, error_about};
use crate::bots::submission::Submission;
use crate::{Authorship, Series, fail_if_stopped};

/// A mind that takes part.
pub(super) struct Entrant {
    pub name: String,
    /// In the database.
    pub row: i64,
    pub submission: Arc<Submission>,
    pub authorship: Option<Authorship>,
    pub disguise: Option<Disguise>,
}

/// Sorts the submissions into those that load, which are stored with the series' extra entries, and those that do not.
pub(super) fn admit(
    game: &GameEntry,
    series: &Series,
    submissions: &[Submitted],
    store: &Store,
    should_stop: ShouldStop,
) -> Result<(Vec<Entrant>, Vec<Absentee>), InputError> {
    let side = series.side.unwrap_or(0);
    let try_one = |entry: &Submitted| {
        fail_if_stopped(should_stop)?;
        let submission = match entry.load(game, series.bots) {
            Ok(submission) => submission,
            Err(cause) => return Ok(Err(Absentee::unloadable(entry, &cause))),
        };
        match fault_on_starting(game, series, side, &submission, should_stop)? {
            Some(fault) => Ok(Err(Absentee::unready(entry, &fault))),
            None => Ok(Ok(submission)),
        }
    };
    let tried: Vec<_> = submissions.par_iter().map(try_one).collect::<Result<_, InputError>>()?;
    let mut entrants = Vec::new();
    let mut absent = Vec::new();
    for (entry, loaded) in submissions.iter().zip(tried) {
        match loaded {
            Ok(submission) => entrants.push(Entrant {
                authorship: entry.authorship(),
                disguise: entry.disguise.clone(),
                ..Entrant::stored(entry.shown_name().into(), submission, store)?
            }),
            Err(absentee) => absent.push(absentee),
        }
    }
    for mind in &series.extra_entries {
        let submission = chosen_mind(game, series, side, mind, should_stop)?;
        entrants.push(Entrant::stored(mind.name().into(), submission, store)?);
    }
    Ok((entrants, absent))
}

pub(super) fn check_names_differ(
    submissions: &[Submitted],
    extra_entries: &[Source],
) -> Result<(), InputError> {
    for (index, mind) in extra_entries.iter().enumerate() {
        let name = mind.name();
        if let Some(Submitted { path, .. }) = submissions.iter().find(|entry| entry.name == name) {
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
        Ok(Self { name, row, submission: submission.into(), authorship: None, disguise: None })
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
