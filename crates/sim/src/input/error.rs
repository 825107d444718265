//! Mistakes in input, written out for people.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use hivestate_brain::{Finding, Problems, closest};
use hivestate_level::LevelError;

use super::Source;

/// One or more mistakes in a user's input. It displays as a full report, with the place and the cause of each.
#[derive(Clone, PartialEq, Eq)]
pub struct InputError(String);

impl InputError {
    /// A mistake that has no place in a file.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self::render(Group::with_title(Level::ERROR.primary_title(message.as_ref())))
    }

    /// A name that is none of the known ones.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(unknown_name(what, name, known))
    }

    /// A mistake at these bytes of a file.
    pub fn at(source: &Source, span: Range<usize>, message: &str, help: Option<&str>) -> Self {
        let text = source.text();
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        let snippet = Snippet::source(text)
            .path(source.name())
            .annotation(AnnotationKind::Primary.span(span).label(help));
        Self::render(Level::ERROR.primary_title(message).element(snippet))
    }

    /// The mistakes in a brain.
    pub fn in_brain(source: &Source, problems: &Problems) -> Self {
        let each =
            problems.iter().map(|it| Self::at(source, it.span.clone(), &it.message, it.help.as_deref()).0);
        Self(each.collect::<Vec<_>>().join("\n\n"))
    }

    /// The mistake in a level.
    pub fn in_level(source: &Source, error: &LevelError) -> Self {
        match &error.span {
            Some(span) => Self::at(source, span.clone(), &error.message, None),
            None => Self::new(format!("{}: {error}", source.name())),
        }
    }

    /// The cause of the first mistake, on one line.
    pub fn headline(&self) -> &str {
        self.0.lines().next().unwrap_or_default().trim_start_matches("error: ")
    }

    /// Adds a line that says where else to look.
    pub fn note(self, note: impl fmt::Display) -> Self {
        Self(format!("{}\n  = note: {note}", self.0))
    }

    fn render(group: Group) -> Self {
        Self(Renderer::plain().render(&[group]))
    }
}

impl Source {
    /// What the checker found in this brain, as a warning with the lines that it is about.
    pub fn warning(&self, Finding { code, problem, related, .. }: &Finding) -> String {
        let related =
            related.iter().map(|(span, label)| AnnotationKind::Context.span(span.clone()).label(*label));
        let snippet = Snippet::source(self.text())
            .path(self.name())
            .annotation(AnnotationKind::Primary.span(problem.span.clone()).label(problem.help.as_deref()))
            .annotations(related);
        InputError::render(Level::WARNING.primary_title(&problem.message).id(*code).element(snippet)).0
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
        out.write_str(&self.0)
    }
}

/// The report again, so that `?` in `main` and `unwrap` print something readable.
impl fmt::Debug for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}
