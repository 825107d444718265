//! Mistakes in input.

use std::fmt;
use std::ops::Range;

use hivestate_brain::{Problems, closest};
use hivestate_level::LevelError;

use super::{Diagnostic, Source};

/// One or more mistakes in a user's input. It displays as a full report, with the place and the cause of each.
// It must implement no `From`: that would stop `?` from inferring its type in code that compiles today.
#[derive(Clone, PartialEq, Eq)]
pub struct InputError {
    diagnostics: Vec<Diagnostic>,
}

impl InputError {
    /// A mistake that has no place in a file.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self { diagnostics: vec![Diagnostic::error(message.as_ref())] }
    }

    /// A name that is none of the known ones.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(unknown_name(what, name, known))
    }

    /// A mistake at these bytes of a file.
    pub fn at(source: &Source, span: Range<usize>, message: &str, help: Option<&str>) -> Self {
        Self { diagnostics: vec![Diagnostic::error_at(source, &span, message, help)] }
    }

    /// The mistakes in a brain.
    pub fn in_brain(source: &Source, problems: &Problems) -> Self {
        Self { diagnostics: problems.iter().map(|problem| Diagnostic::of_problem(source, problem)).collect() }
    }

    /// The mistake in a level.
    pub fn in_level(source: &Source, error: &LevelError) -> Self {
        match &error.span {
            Some(span) => Self::at(source, span.clone(), &error.message, None),
            None => Self::new(format!("{}: {error}", source.name())).in_file(source.name()),
        }
    }

    /// A file that could not be read, and why.
    pub(crate) fn cannot_read(file: &str, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot read {file}: {cause}")).in_file(file)
    }

    /// Each mistake as data. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The cause of the first mistake, on one line.
    pub fn headline(&self) -> &str {
        let first_line = self.diagnostics.first().and_then(|first| first.message.lines().next());
        first_line.unwrap_or_default().trim_start_matches("error: ")
    }

    /// Adds a line that says where else to look.
    pub fn note(mut self, note: impl fmt::Display) -> Self {
        if let Some(last) = self.diagnostics.last_mut() {
            last.notes.push(note.to_string());
        }
        self
    }

    /// Gives a [`file`](Diagnostic::file) to the mistakes that have none. The report stays as it is, so use this
    /// where the message or a note already names the file.
    pub fn in_file(mut self, file: &str) -> Self {
        for diagnostic in self.without_file() {
            diagnostic.file = Some(file.into());
        }
        self
    }

    /// Like [`in_file`](Self::in_file), but also gives a line, counting from 1.
    pub fn at_line(mut self, file: &str, line: usize) -> Self {
        for diagnostic in self.without_file() {
            diagnostic.file = Some(file.into());
            diagnostic.line = Some(line);
        }
        self
    }

    /// Gives the file, the line and the column of these bytes to the mistakes that have no line, such as a file that
    /// is named there and cannot be read. The report stays as it is.
    pub fn placed_at(mut self, source: &Source, span: Range<usize>) -> Self {
        for diagnostic in self.diagnostics.iter_mut().filter(|diagnostic| diagnostic.line.is_none()) {
            diagnostic.set_place(source, &span);
        }
        self
    }

    fn without_file(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        self.diagnostics.iter_mut().filter(|diagnostic| diagnostic.file.is_none())
    }
}

pub(crate) fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match closest(name, known.iter().copied()) {
        Some(close) => format!("unknown {what} `{name}`: did you mean `{close}`?"),
        None if known.is_empty() => format!("unknown {what} `{name}`: there are none to choose from"),
        None => format!("unknown {what} `{name}`: choose from {}", known.join(", ")),
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        out.write_str(&reports.join("\n\n"))
    }
}

/// The report again, so that `?` in `main` and `unwrap` print something readable.
impl fmt::Debug for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for InputError {}
