//! One match, with its bots and all that a recording needs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use hivestate_arena::files;
use hivestate_sim::{AnyMatch, Bots, GameEntry, Input, InputError, ShouldStop, Take, Ticks};
use pyo3::prelude::*;
use serde_json::json;

use crate::raise;
use crate::setup::Setup;
use crate::work;

pub struct Playing {
    pub game: &'static GameEntry,
    pub setup: hivestate_sim::Setup,
    pub inner: Box<dyn AnyMatch>,
    bots: Bots,
    /// What its minds outside have said, if it is to be recorded.
    said: Option<Vec<(Ticks, Input)>>,
}

impl Playing {
    pub fn start(
        game: &'static GameEntry,
        setup: hivestate_sim::Setup,
        is_recorded: bool,
    ) -> Result<Self, InputError> {
        let (inner, bots) = (game.start(&setup)?, Bots::new(game, &setup)?);
        Ok(Self { game, setup, inner, bots, said: is_recorded.then(Vec::new) })
    }

    pub fn answer(&mut self, side: usize, line: String) -> Result<(), InputError> {
        let input = Input::Answer(side, line, Vec::new());
        self.inner.apply(&input)?;
        self.keep(self.inner.now(), [input]);
        Ok(())
    }

    /// Says whether it was played. It is not if the wait for a bot is stopped.
    pub fn tick(&mut self, should_stop: ShouldStop) -> bool {
        let (now, inputs) = (self.inner.now(), self.bots.tick_unless(&mut *self.inner, should_stop));
        inputs.map(|inputs| self.keep(now, inputs)).is_some()
    }

    pub fn save(&self, python: Python, path: &Path) -> PyResult<()> {
        let said = self
            .said
            .clone()
            .ok_or_else(|| raise(InputError::new("nothing was kept: give `record=True`")))?;
        let (game, setup, now) = (self.game, &self.setup, self.inner.now());
        work::run(python, work::is_large(&*self.inner), |should_stop| {
            let mut take = Take::replay(game, setup, said).map_err(raise)?;
            while take.playing().now() < now && !should_stop() {
                take.tick();
            }
            let written = files::replace(path, |out| {
                take.record(&mut Interruptible(out, should_stop), false).map(drop)
            });
            Ok(written.map_err(|error| {
                io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
            })?)
        })?
    }

    fn keep(&mut self, tick: Ticks, inputs: impl IntoIterator<Item = Input>) {
        if let Some(said) = &mut self.said {
            said.extend(inputs.into_iter().map(|input| (tick, input)));
        }
    }
}

struct Interruptible<'a>(&'a mut dyn Write, ShouldStop<'a>);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Python wants what it holds to be `Sync`. PyO3 lends it to one caller at a time, so no lock is ever taken.
pub fn held<T>(value: &mut Mutex<T>) -> &mut T {
    value.get_mut().unwrap_or_else(PoisonError::into_inner)
}

/// With the events that Python has not yet taken.
#[pyclass]
pub struct Match(Mutex<Playing>, Vec<serde_json::Value>);

#[pymethods]
impl Match {
    #[new]
    fn new(python: Python, setup: &Setup) -> PyResult<Self> {
        let started = python.detach(|| Playing::start(setup.game, setup.choices.clone(), true));
        Ok(Self(started.map_err(raise)?.into(), Vec::new()))
    }

    fn play(&mut self, python: Python, mut ticks: u64, wants_events: bool) -> PyResult<()> {
        let (playing, events) = (held(&mut self.0), &mut self.1);
        while ticks > 0 && !playing.inner.is_over() {
            // A hive may grow large on the way.
            let is_large = work::is_large(&*playing.inner);
            work::run(python, is_large, |should_stop| {
                while ticks > 0
                    && !playing.inner.is_over()
                    && work::is_large(&*playing.inner) == is_large
                    && !should_stop()
                    && playing.tick(should_stop)
                {
                    ticks -= 1;
                    if wants_events {
                        events.extend(playing.inner.events());
                    }
                }
            })?;
        }
        Ok(())
    }

    fn take_events(&mut self) -> String {
        serde_json::Value::from(std::mem::take(&mut self.1)).to_string()
    }

    fn question(&mut self, python: Python, side: usize) -> PyResult<Option<String>> {
        let playing = &mut *held(&mut self.0).inner;
        work::run(python, work::is_large(playing), |_| playing.question(side))
    }

    fn answer(&mut self, side: usize, line: String) -> PyResult<()> {
        held(&mut self.0).answer(side, line).map_err(raise)
    }

    fn now(&mut self) -> u32 {
        held(&mut self.0).inner.now().0
    }

    fn is_over(&mut self) -> bool {
        held(&mut self.0).inner.is_over()
    }

    fn summary(&mut self) -> String {
        json!(held(&mut self.0).inner.summary()).to_string()
    }

    fn farewell(&mut self) -> String {
        json!({ "type": "end", "result": held(&mut self.0).inner.summary().outcome }).to_string()
    }

    fn save(&mut self, python: Python, path: PathBuf) -> PyResult<()> {
        held(&mut self.0).save(python, &path)
    }
}
