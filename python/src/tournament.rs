//! A tournament whose matches are played elsewhere. Tasks and results travel as MessagePack.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use hivestate_arena::{Series, Task};
use hivestate_games::GAMES;
use hivestate_sim::{InputError, ShouldStop};
use pyo3::prelude::*;
use serde_json::json;

use crate::playing::held;
use crate::raise;
use crate::setup::Setup;
use crate::work;

/// The limits on bots as Python gives them. First comes the sandbox's memory in MiB, if there is a sandbox.
/// Then come three times in milliseconds: to start, to think, and in the bank. `None` keeps the default.
type Limits = (Option<u32>, [Option<u32>; 3]);

/// The roster, and whether the results have aliases.
type Naming = (Option<PathBuf>, bool);

#[pyclass]
pub struct Tournament {
    /// It is `None` once the tournament is closed.
    opened: Mutex<Option<hivestate_arena::Tournament>>,
}

#[pymethods]
impl Tournament {
    #[new]
    #[pyo3(signature = (setup, folder, out, matches, levels, limits, naming = None))]
    fn new(
        setup: PyRef<Setup>,
        folder: PathBuf,
        out: PathBuf,
        matches: u64,
        levels: Vec<PathBuf>,
        limits: Limits,
        naming: Option<Naming>,
    ) -> PyResult<Self> {
        let game = setup.game;
        let mut series = Series::new(setup.choices.clone(), matches);
        series.levels = levels.iter().map(|level| setup.level(level)).collect::<PyResult<_>>()?;
        let (sandbox, [start, think, bank]) = limits;
        series.bots.sandbox = sandbox;
        if let Some(limits) = &mut series.bots.limits {
            limits.start = start.map_or(limits.start, milliseconds);
            limits.think = think.map_or(limits.think, milliseconds);
            limits.bank = bank.map_or(limits.bank, milliseconds);
        }
        let (roster, has_aliases) = naming.unwrap_or_default();
        let mut options = hivestate_arena::TournamentOptions::default();
        options.roster = roster;
        options.has_aliases = has_aliases;
        let opened = work::run(setup.py(), true, |should_stop| {
            hivestate_arena::Tournament::open_with(game, &folder, &out, series, &options, should_stop)
        })?;
        let tournament = opened.map_err(raise)?;
        Ok(Self { opened: Mutex::new(Some(tournament)) })
    }

    fn remarks(&mut self, python: Python) -> PyResult<Vec<String>> {
        self.with(python, |tournament| Ok(tournament.remarks().to_vec()))
    }

    fn forget_forfeits(&mut self, python: Python) -> PyResult<()> {
        self.with(python, |tournament| tournament.forget_forfeits())
    }

    fn missing(&mut self, python: Python) -> PyResult<u64> {
        self.with(python, |tournament| tournament.missing())
    }

    fn next_task(&mut self, python: Python) -> PyResult<Option<Cow<'static, [u8]>>> {
        self.with(python, |tournament| {
            let Some(task) = tournament.next_task()? else { return Ok(None) };
            let bytes = rmp_serde::to_vec_named(&task).map_err(damaged)?;
            Ok(Some(Cow::Owned(bytes)))
        })
    }

    fn commit(&mut self, python: Python, played: &[u8]) -> PyResult<()> {
        self.with(python, |tournament| {
            let played = rmp_serde::from_slice(played).map_err(damaged)?;
            tournament.commit(&played)
        })
    }

    fn finish(&mut self, python: Python) -> PyResult<String> {
        self.with(python, |tournament| Ok(json!(tournament.finish()?).to_string()))
    }

    /// Unlocks the tournament's folder at once, even if a traceback keeps this object alive.
    fn close(&mut self) {
        *held(&mut self.opened) = None;
    }
}

impl Tournament {
    fn with<T: Send>(
        &mut self,
        python: Python,
        work: impl FnOnce(&mut hivestate_arena::Tournament) -> Result<T, InputError> + Send,
    ) -> PyResult<T> {
        python
            .detach(|| match held(&mut self.opened) {
                Some(tournament) => work(tournament),
                None => Err(InputError::new("the tournament is closed")),
            })
            .map_err(raise)
    }
}

#[pyfunction]
pub fn play_task(python: Python, task: &[u8]) -> PyResult<Cow<'static, [u8]>> {
    let play = |should_stop: ShouldStop| {
        let task: Task = rmp_serde::from_slice(task).map_err(damaged)?;
        let played = task.play_unless(GAMES, should_stop)?;
        rmp_serde::to_vec_named(&played).map(Cow::Owned).map_err(damaged)
    };
    work::run(python, true, play)?.map_err(raise)
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

fn damaged(cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!(
        "a match cannot pass between machines ({cause}): install the same release on each"
    ))
}
