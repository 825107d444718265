//! Brains with no match around them.

use std::path::PathBuf;

use hivestate_brain::Brain;
use hivestate_games::GAMES;
use hivestate_sim::{GameEntry, InputError, Source};
use pyo3::prelude::*;

use crate::raise;

/// Its code, line, column, message, and the report with the lines that it is about.
type Finding = (&'static str, usize, usize, String, String);

#[pyfunction]
pub fn read_brain(path: PathBuf) -> PyResult<String> {
    Ok(Source::read(&path).map_err(raise)?.text().into())
}

#[pyfunction]
pub fn built_in_brain(game: &str, name: &str) -> PyResult<&'static str> {
    let brains = hivestate_games::find(game).map_err(raise)?.info.brains;
    let found = brains.iter().find(|brain| brain.name == name).map(|brain| brain.text);
    found.ok_or_else(|| raise(InputError::unknown("mind", name, brains.iter().map(|brain| brain.name))))
}

#[pyfunction]
pub fn check(python: Python, name: &str, text: &str) -> PyResult<Vec<Finding>> {
    python.detach(|| {
        let (source, games) =
            (Source::new(name, text), GAMES.iter().map(GameEntry::vocabulary).collect::<Vec<_>>());
        let brain = Brain::compile_for(source.text(), &games.iter().collect::<Vec<_>>());
        let findings =
            brain.map_err(|problems| raise(InputError::in_brain(&source, &problems)))?.check().list;
        let flat = findings.iter().map(|it| {
            (it.code, it.problem.line, it.problem.column, it.problem.message.clone(), source.warning(it))
        });
        Ok(flat.collect())
    })
}
