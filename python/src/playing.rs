//! One match, with its bots and all that a recording needs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use hivestate_arena::files;
use hivestate_sim::{AnyMatch, Bots, GameEntry, Input, InputError, Take, Ticks};
use pyo3::prelude::*;
use serde_json::json;

use crate::interrupt::{Interrupt, Interruptible};
use crate::raise;
use crate::setup::Setup;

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

    pub fn tick(&mut self) {
        let (now, inputs) = (self.inner.now(), self.bots.tick(&mut *self.inner));
        self.keep(now, inputs);
    }

    pub fn save(&self, path: &Path) -> PyResult<()> {
        let said = self
            .said
            .clone()
            .ok_or_else(|| raise(InputError::new("nothing was kept: give `record=True`")))?;
        let (mut take, mut interrupt) =
            (Take::replay(self.game, &self.setup, said).map_err(raise)?, Interrupt::new());
        while take.playing().now() < self.inner.now() {
            take.tick();
            interrupt.check()?;
        }
        let written =
            files::replace(path, |out| take.record(&mut Interruptible(out, interrupt), false).map(drop));
        written.map_err(|error| match error.downcast::<PyErr>() {
            Ok(interruption) => interruption,
            Err(error) => {
                io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into()
            }
        })
    }

    fn keep(&mut self, tick: Ticks, inputs: impl IntoIterator<Item = Input>) {
        if let Some(said) = &mut self.said {
            said.extend(inputs.into_iter().map(|input| (tick, input)));
        }
    }
}

/// Python wants what it holds to be `Sync`. PyO3 lends it to one caller at a time, so no lock is ever taken.
pub fn held<T>(value: &mut Mutex<T>) -> &mut T {
    value.get_mut().unwrap_or_else(PoisonError::into_inner)
}

#[pyclass]
pub struct Match(Mutex<Playing>);

#[pymethods]
impl Match {
    #[new]
    fn new(python: Python, setup: &Setup) -> PyResult<Self> {
        Ok(Self(
            python.detach(|| Playing::start(setup.game, setup.choices.clone(), true)).map_err(raise)?.into(),
        ))
    }

    /// Gives the events of those ticks as JSON, if they are wanted.
    fn play(&mut self, python: Python, ticks: u64, wants_events: bool) -> PyResult<String> {
        let (playing, mut interrupt, mut events) = (held(&mut self.0), Interrupt::new(), Vec::new());
        python.detach(|| {
            for _ in 0..ticks {
                if playing.inner.is_over() {
                    break;
                }
                playing.tick();
                if wants_events {
                    events.extend(playing.inner.events());
                }
                interrupt.check()?;
            }
            Ok(serde_json::Value::from(events).to_string())
        })
    }

    fn question(&mut self, side: usize) -> Option<String> {
        held(&mut self.0).inner.question(side)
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
        python.detach(|| held(&mut self.0).save(&path))
    }
}
