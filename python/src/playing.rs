//! One match, played from Python.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use hivestate_arena::files;
use hivestate_sim::{Input, InputError, QuestionTally, Runner};
use pyo3::prelude::*;
use serde_json::json;

use crate::raise;
use crate::setup::Setup;
use crate::work;

/// Passes on the line with which a side's mind in Python has answered.
pub fn answer(runner: &mut Runner, side: usize, line: String) -> Result<(), InputError> {
    runner.apply(Input::Answer(side, line, Vec::new()))
}

/// The result as it stands, as `hivestate run --json` prints it.
fn result_of(runner: &Runner) -> String {
    let mut result = json!(runner.playing().summary());
    if !runner.refused_commands().is_empty() && !runner.has_only_built_in_brains() {
        result["refused_commands"] = json!(runner.refused_commands());
    }
    result.to_string()
}

/// Writes a recording of the match so far. Ctrl-C ends a long save.
///
/// The runner is not changed. It is not `Sync`, so only a unique borrow of it can go to another thread.
pub fn save(python: Python, runner: &mut Runner, path: &Path) -> PyResult<()> {
    if runner.inputs().is_none() {
        return Err(raise(InputError::new("nothing was kept: give `record=True`")));
    }
    work::run(python, work::is_large(runner.playing()), move |should_stop| {
        let written = files::replace(path, |out| runner.record_unless(out, should_stop));
        written.map_err(|error| {
            let message = format!("cannot write {}: {error}", path.display());
            io::Error::new(error.kind(), message).into()
        })
    })?
}

/// The value inside a mutex that is there only because a Python class must be `Sync`. PyO3 lends the
/// object to one caller at a time, so no lock is ever taken.
pub fn held<T>(value: &mut Mutex<T>) -> &mut T {
    value.get_mut().unwrap_or_else(PoisonError::into_inner)
}

#[pyclass]
pub struct Match {
    runner: Mutex<Runner>,
    /// The events that Python has not yet taken.
    events: Vec<serde_json::Value>,
    /// What the questions of the present think have used. Minds in Python think one after another.
    tally: QuestionTally,
}

#[pymethods]
impl Match {
    #[new]
    fn new(python: Python, setup: &Setup) -> PyResult<Self> {
        let started = python.detach(|| Runner::start(setup.game, &setup.choices));
        let mut runner = started.map_err(raise)?;
        runner.keep_inputs();
        runner.count_refusals();
        Ok(Self { runner: Mutex::new(runner), events: Vec::new(), tally: QuestionTally::default() })
    }

    fn play(&mut self, python: Python, mut ticks: u64, wants_events: bool) -> PyResult<()> {
        let runner = held(&mut self.runner);
        let events = &mut self.events;
        while ticks > 0 && !runner.is_over() {
            // A hive may grow large as it plays. The inner loop then ends, and the work moves to the thread pool.
            let is_large = work::is_large(runner.playing());
            work::run(python, is_large, |should_stop| {
                while ticks > 0 && !runner.is_over() && work::is_large(runner.playing()) == is_large {
                    if runner.tick_unless(should_stop).is_err() {
                        break;
                    }
                    ticks -= 1;
                    if wants_events {
                        events.extend(runner.playing().events());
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
        let playing = held(&mut self.runner).playing_mut();
        work::run(python, work::is_large(playing), |_| playing.question_with_extras(side))
    }

    /// Starts to count a mind's questions afresh.
    fn start_think(&mut self) {
        self.tally = QuestionTally::default();
    }

    fn answer_batch(&mut self, python: Python, side: usize, line: &str) -> PyResult<String> {
        let playing = held(&mut self.runner).playing_mut();
        let tally = &mut self.tally;
        work::run(python, work::is_large(playing), |_| playing.answer_batch(side, line, tally))?
            .map_err(raise)
    }

    fn answer(&mut self, side: usize, line: String) -> PyResult<()> {
        answer(held(&mut self.runner), side, line).map_err(raise)
    }

    fn now(&mut self) -> u32 {
        held(&mut self.runner).playing().now().0
    }

    fn is_over(&mut self) -> bool {
        held(&mut self.runner).is_over()
    }

    fn summary(&mut self) -> String {
        result_of(held(&mut self.runner))
    }

    fn farewell(&mut self) -> String {
        json!({ "type": "end", "result": held(&mut self.runner).playing().summary().outcome }).to_string()
    }

    fn save(&mut self, python: Python, path: PathBuf) -> PyResult<()> {
        save(python, held(&mut self.runner), &path)
    }
}
