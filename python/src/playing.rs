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
    /// Every answer from a bot or from Python, with its tick. It is kept only if the match is to be recorded.
    answers: Option<Vec<(Ticks, Input)>>,
}

impl Playing {
    pub fn start(
        game: &'static GameEntry,
        setup: hivestate_sim::Setup,
        is_recorded: bool,
    ) -> Result<Self, InputError> {
        let inner = game.start(&setup)?;
        let bots = Bots::new(game, &setup)?;
        let answers = if is_recorded { Some(Vec::new()) } else { None };
        Ok(Self { game, setup, inner, bots, answers })
    }

    pub fn answer(&mut self, side: usize, line: String) -> Result<(), InputError> {
        let input = Input::Answer(side, line, Vec::new());
        self.inner.apply(&input)?;
        self.keep(self.inner.now(), [input]);
        Ok(())
    }

    /// Plays one tick and returns true, or returns false if it was stopped while it waited for a bot.
    pub fn tick(&mut self, should_stop: ShouldStop) -> bool {
        let now = self.inner.now();
        let Some(inputs) = self.bots.tick_unless(&mut *self.inner, should_stop) else {
            return false;
        };
        self.keep(now, inputs);
        true
    }

    pub fn save(&self, python: Python, path: &Path) -> PyResult<()> {
        let Some(answers) = self.answers.clone() else {
            return Err(raise(InputError::new("nothing was kept: give `record=True`")));
        };
        let game = self.game;
        let setup = &self.setup;
        let now = self.inner.now();
        work::run(python, work::is_large(&*self.inner), |should_stop| {
            let mut take = Take::replay(game, setup, answers).map_err(raise)?;
            while take.playing().now() < now && !should_stop() {
                take.tick();
            }
            let written = files::replace(path, |out| {
                take.record(&mut Interruptible { out, should_stop }, false).map(drop)
            });
            written.map_err(|error| {
                let message = format!("cannot write {}: {error}", path.display());
                io::Error::new(error.kind(), message).into()
            })
        })?
    }

    fn keep(&mut self, tick: Ticks, inputs: impl IntoIterator<Item = Input>) {
        if let Some(answers) = &mut self.answers {
            answers.extend(inputs.into_iter().map(|input| (tick, input)));
        }
    }
}

/// A writer that fails once it is told to stop, so that Ctrl-C ends a long save.
struct Interruptible<'a> {
    out: &'a mut dyn Write,
    should_stop: ShouldStop<'a>,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.should_stop)() {
            return Err(io::Error::other("interrupted"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The value inside a mutex that is there only because a Python class must be `Sync`. PyO3 lends the
/// object to one caller at a time, so no lock is ever taken.
pub fn held<T>(value: &mut Mutex<T>) -> &mut T {
    value.get_mut().unwrap_or_else(PoisonError::into_inner)
}

#[pyclass]
pub struct Match {
    playing: Mutex<Playing>,
    /// The events that Python has not yet taken.
    events: Vec<serde_json::Value>,
}

#[pymethods]
impl Match {
    #[new]
    fn new(python: Python, setup: &Setup) -> PyResult<Self> {
        let started = python.detach(|| Playing::start(setup.game, setup.choices.clone(), true));
        let playing = started.map_err(raise)?;
        Ok(Self { playing: Mutex::new(playing), events: Vec::new() })
    }

    fn play(&mut self, python: Python, mut ticks: u64, wants_events: bool) -> PyResult<()> {
        let playing = held(&mut self.playing);
        let events = &mut self.events;
        while ticks > 0 && !playing.inner.is_over() {
            // A hive may grow large as it plays. The inner loop then ends, and the work moves to the thread pool.
            let is_large = work::is_large(&*playing.inner);
            work::run(python, is_large, |should_stop| {
                while ticks > 0 && !playing.inner.is_over() && work::is_large(&*playing.inner) == is_large {
                    if should_stop() {
                        break;
                    }
                    let was_played = playing.tick(should_stop);
                    if !was_played {
                        break;
                    }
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
        serde_json::Value::from(std::mem::take(&mut self.events)).to_string()
    }

    fn question(&mut self, python: Python, side: usize) -> PyResult<Option<String>> {
        let playing = &mut *held(&mut self.playing).inner;
        work::run(python, work::is_large(playing), |_| playing.question(side))
    }

    fn answer(&mut self, side: usize, line: String) -> PyResult<()> {
        held(&mut self.playing).answer(side, line).map_err(raise)
    }

    fn now(&mut self) -> u32 {
        held(&mut self.playing).inner.now().0
    }

    fn is_over(&mut self) -> bool {
        held(&mut self.playing).inner.is_over()
    }

    fn summary(&mut self) -> String {
        json!(held(&mut self.playing).inner.summary()).to_string()
    }

    fn farewell(&mut self) -> String {
        json!({ "type": "end", "result": held(&mut self.playing).inner.summary().outcome }).to_string()
    }

    fn save(&mut self, python: Python, path: PathBuf) -> PyResult<()> {
        held(&mut self.playing).save(python, &path)
    }
}
