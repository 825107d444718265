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

/// The sandbox's memory in MiB, if there is one, and the milliseconds to start, to think and in the bank.
type Limits = (Option<u32>, [Option<u32>; 3]);

/// It is `None` once closed.
#[pyclass]
pub struct Tournament(Mutex<Option<hivestate_arena::Tournament>>);

#[pymethods]
impl Tournament {
    #[new]
    fn new(
        python: Python,
        setup: &Setup,
        folder: PathBuf,
        out: PathBuf,
        matches: u64,
        levels: Vec<PathBuf>,
        limits: Limits,
    ) -> PyResult<Self> {
        let (game, mut series) = (setup.game, Series::new(setup.choices.clone(), matches));
        series.levels = levels.iter().map(|level| setup.level(level)).collect::<PyResult<_>>()?;
        let times;
        (series.bots.sandbox, times) = limits;
        if let Some(limits) = &mut series.bots.limits {
            for (limit, given) in
                [&mut limits.start, &mut limits.think, &mut limits.bank].into_iter().zip(times)
            {
                *limit = given.map_or(*limit, |given| Duration::from_millis(given.into()));
            }
        }
        let opened = work::run(python, true, |should_stop| {
            hivestate_arena::Tournament::open_unless(game, &folder, &out, series, should_stop)
        })?;
        Ok(Self(Some(opened.map_err(raise)?).into()))
    }

    fn forget_forfeits(&mut self, python: Python) -> PyResult<()> {
        self.with(python, |it| it.forget_forfeits())
    }

    fn missing(&mut self, python: Python) -> PyResult<u64> {
        self.with(python, |it| it.missing())
    }

    fn next_task(&mut self, python: Python) -> PyResult<Option<Cow<'static, [u8]>>> {
        self.with(python, |it| {
            it.next_task()?
                .map(|task| rmp_serde::to_vec_named(&task).map(Cow::Owned).map_err(damaged))
                .transpose()
        })
    }

    fn commit(&mut self, python: Python, played: &[u8]) -> PyResult<()> {
        self.with(python, |it| it.commit(&rmp_serde::from_slice(played).map_err(damaged)?))
    }

    fn finish(&mut self, python: Python) -> PyResult<String> {
        self.with(python, |it| Ok(json!(it.finish()?).to_string()))
    }

    /// Frees its folder now, though a traceback may hold on to it.
    fn close(&mut self) {
        *held(&mut self.0) = None;
    }
}

impl Tournament {
    fn with<T: Send>(
        &mut self,
        python: Python,
        work: impl FnOnce(&mut hivestate_arena::Tournament) -> Result<T, InputError> + Send,
    ) -> PyResult<T> {
        python
            .detach(|| {
                work(held(&mut self.0).as_mut().ok_or_else(|| InputError::new("the tournament is closed"))?)
            })
            .map_err(raise)
    }
}

#[pyfunction]
pub fn play_task(python: Python, task: &[u8]) -> PyResult<Cow<'static, [u8]>> {
    let play = |should_stop: ShouldStop| {
        let played = rmp_serde::from_slice::<Task>(task).map_err(damaged)?.play_unless(GAMES, should_stop)?;
        rmp_serde::to_vec_named(&played).map(Cow::Owned).map_err(damaged)
    };
    work::run(python, true, play)?.map_err(raise)
}

fn damaged(cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!(
        "a match cannot pass between machines ({cause}): install the same release on each"
    ))
}
