//! A submission that takes no part, and why.

use std::path::Path;

use hivestate_sim::{Diagnostic, Forfeit, InputError};
use serde::Serialize;

use crate::bots::submission::Unloadable;

/// A submission that takes no part.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Absentee {
    /// Its name.
    pub name: String,
    /// Why it does not load, as a report for people.
    pub error: String,
    /// The path of the submission, or of the brain in its folder.
    pub file: String,
    /// The line of its first mistake, if that has one.
    pub line: Option<usize>,
    /// The column of that mistake.
    pub column: Option<usize>,
    /// What that mistake is, in a sentence.
    pub message: String,
    /// What to try, or the last line that a bot printed.
    pub help: Option<String>,
    /// Every mistake, the first included.
    pub diagnostics: Vec<Diagnostic>,
}

impl Absentee {
    pub(super) fn unloadable(name: &str, path: &Path, cause: &Unloadable) -> Self {
        match cause {
            Unloadable::Brain(error) => Self::new(name, path, error.to_string(), error),
            Unloadable::Other(message) => Self::new(name, path, message.clone(), &InputError::new(message)),
        }
    }

    /// A bot that was started, and did not get ready.
    pub(super) fn unready(name: &str, path: &Path, fault: &Forfeit) -> Self {
        let mut report = vec![fault.reason.clone()];
        report.extend_from_slice(&fault.output);
        let mut absentee = Self::new(name, path, report.join("\n"), &InputError::new(&fault.reason));
        absentee.help = fault.output.last().cloned();
        absentee.diagnostics[0].help = absentee.help.clone();
        absentee
    }

    /// Why it takes no part, without the lines that the report quotes.
    pub(super) fn in_short(&self) -> String {
        self.diagnostics[0].one_line()
    }

    fn new(name: &str, path: &Path, report: String, error: &InputError) -> Self {
        let diagnostics = error.clone().in_file(&path.to_string_lossy()).diagnostics().to_vec();
        let Diagnostic { file, line, column, message, help, .. } = diagnostics[0].clone();
        let file = file.unwrap_or_default();
        Self { name: name.into(), error: report, file, line, column, message, help, diagnostics }
    }
}
