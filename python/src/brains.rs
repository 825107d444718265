//! Brains with no match around them.

use std::path::PathBuf;

use hivestate_brain::Brain;
use hivestate_games::GAMES;
use hivestate_sim::{GameEntry, InputError, Source};
use pyo3::prelude::*;

use crate::raise;

/// A finding as Python receives it: its code, line, column and message, and then the report, which
/// quotes the lines of the brain.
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
pub fn check(python: Python, name: &str, text: &str, strict: bool) -> PyResult<Vec<Finding>> {
    python.detach(|| {
        let source = Source::new(name, text);
        let vocabularies: Vec<_> = GAMES.iter().map(GameEntry::vocabulary).collect();
        let games: Vec<_> = vocabularies.iter().collect();
        let brain = Brain::compile_for(source.text(), &games)
            .map_err(|problems| raise(InputError::in_brain(&source, &problems)))?;
        let mut findings = brain.check();
        if strict {
            findings.list.append(&mut findings.advice);
        }
        let findings = findings.list.into_iter().map(|finding| {
            let report = source.warning(&finding);
            let problem = finding.problem;
            (finding.code, problem.line, problem.column, problem.message, report)
        });
        Ok(findings.collect())
    })
}
