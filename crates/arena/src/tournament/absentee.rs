//! A submission that takes no part, and why.

use hivestate_sim::{Diagnostic, Forfeit, InputError};
use serde::Serialize;

use super::submitted::Submitted;
use crate::Authorship;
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
    /// Whose it is. A stray file has none, and nor has an entry with an alias.
    #[serde(flatten)]
    pub authorship: Option<Authorship>,
}

impl Absentee {
    pub(super) fn unloadable(entry: &Submitted, cause: &Unloadable) -> Self {
        match cause {
            Unloadable::Brain(error) => Self::new(entry, error.to_string(), error, None),
            Unloadable::Other(message) => Self::new(entry, message.clone(), &InputError::new(message), None),
        }
    }

    /// A bot that was started, and did not get ready.
    pub(super) fn unready(entry: &Submitted, fault: &Forfeit) -> Self {
        let mut report = vec![fault.reason.clone()];
        report.extend_from_slice(&fault.output);
        Self::new(entry, report.join("\n"), &InputError::new(&fault.reason), fault.output.last())
    }

    /// Why it takes no part, without the lines that the report quotes.
    pub(super) fn in_short(&self) -> String {
        self.diagnostics[0].one_line()
    }

    fn new(entry: &Submitted, mut report: String, error: &InputError, last_printed: Option<&String>) -> Self {
        let mut diagnostics = error.clone().in_file(&entry.path.to_string_lossy()).diagnostics().to_vec();
        if let Some(line) = last_printed {
            diagnostics[0].help = Some(line.clone());
        }
        if let Some(disguise) = &entry.disguise {
            report = disguise.hide(&report);
            for Diagnostic { file, message, help, notes, related, .. } in &mut diagnostics {
                *file = Some(disguise.alias.clone());
                let labels = related.iter_mut().map(|place| &mut place.label);
                disguise.hide_all([message].into_iter().chain(help).chain(notes).chain(labels));
            }
        }
        let Diagnostic { file, line, column, message, help, .. } = diagnostics[0].clone();
        Self {
            name: entry.shown_name().into(),
            error: report,
            file: file.unwrap_or_default(),
            line,
            column,
            message,
            help,
            diagnostics,
            authorship: entry.authorship(),
        }
    }
}
