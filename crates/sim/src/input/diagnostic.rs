//! One mistake or warning, as data.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use hivestate_brain::{Finding, Problem};
use serde::{Deserialize, Serialize};

use super::Source;

/// One mistake or warning, with its place if it has one.
///
/// It displays as a report for a terminal, which quotes the lines that it is about. Without the feature `snippets` it
/// displays as [`one_line`](Self::one_line). Use that too for one that was deserialized, since the lines are not stored.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it is an error or only a warning.
    pub severity: Severity,
    /// The kind of a warning, such as `dead-rule`.
    pub code: Option<String>,
    /// What is wrong. Characters that could steer a terminal are replaced with visible ones.
    pub message: String,
    /// The name of the file that it is about.
    pub file: Option<String>,
    /// Its line in that file, counting from 1.
    pub line: Option<usize>,
    /// Its column in characters, counting from 1.
    pub column: Option<usize>,
    /// Its bytes in the file's [text](Source::text).
    pub span: Option<Range<usize>>,
    /// What to try.
    pub help: Option<String>,
    /// Where else to look.
    pub notes: Vec<String>,
    /// Other places in the same file that have a part in it.
    pub related: Vec<RelatedPlace>,
    /// The file's text, if the report is to quote from it.
    #[serde(skip)]
    pub(super) text: Option<Arc<str>>,
}

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The input cannot be used.
    Error,
    /// The input can be used, but probably does not do what was meant.
    Warning,
}

/// A second place that a [`Diagnostic`] points to, such as the rule that always fires before a dead one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct RelatedPlace {
    /// Its line, counting from 1.
    pub line: usize,
    /// Its column in characters, counting from 1.
    pub column: usize,
    /// Its bytes in the file's text.
    pub span: Range<usize>,
    /// What part it has.
    pub label: String,
}

impl Diagnostic {
    /// The warning for something that the checker found in this brain.
    pub fn of_finding(source: &Source, finding: &Finding) -> Self {
        let related_place = |(span, label): &(Range<usize>, &str)| {
            let Place { line, column, span } = Place::find(source.text(), span);
            RelatedPlace { line, column, span, label: label.to_string() }
        };
        Self {
            severity: Severity::Warning,
            code: Some(finding.code.into()),
            related: finding.related.iter().map(related_place).collect(),
            ..Self::of_problem(source, &finding.problem)
        }
    }

    /// All of it on one line, as in ``a.brain:3:5: error: unknown sense `hpp`; did you mean `hp`?``.
    pub fn one_line(&self) -> String {
        let mut text = String::new();
        // A message about a whole file names that file itself.
        if let Some(file) = &self.file
            && let Some(line) = self.line
        {
            text = match self.column {
                Some(column) => format!("{file}:{line}:{column}: "),
                None => format!("{file}:{line}: "),
            };
        }
        text += match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        if let Some(code) = &self.code {
            text += &format!("[{code}]");
        }
        text += &format!(": {}", self.message);
        for remark in self.help.iter().chain(&self.notes) {
            text += &format!("; {remark}");
        }
        harmless(&text).replace('\n', " ")
    }

    /// An error that has no place.
    pub(super) fn error(message: &str) -> Self {
        Self {
            severity: Severity::Error,
            code: None,
            message: harmless(message),
            file: None,
            line: None,
            column: None,
            span: None,
            help: None,
            notes: Vec::new(),
            related: Vec::new(),
            text: None,
        }
    }

    /// An error whose report quotes these bytes of a file.
    pub(super) fn error_at(source: &Source, span: &Range<usize>, message: &str, help: Option<&str>) -> Self {
        let mut diagnostic = Self::error(message);
        diagnostic.set_place(source, span);
        diagnostic.help = help.map(String::from);
        diagnostic.text = Some(source.text.clone());
        diagnostic
    }

    pub(super) fn of_problem(source: &Source, problem: &Problem) -> Self {
        Self::error_at(source, &problem.span, &problem.message, problem.help.as_deref())
    }

    pub(super) fn set_place(&mut self, source: &Source, span: &Range<usize>) {
        let place = Place::find(source.text(), span);
        self.file = Some(source.name().into());
        self.line = Some(place.line);
        self.column = Some(place.column);
        self.span = Some(place.span);
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "snippets")]
        let text = super::snippet::report(self);
        #[cfg(not(feature = "snippets"))]
        let text = self.one_line();
        out.write_str(&text)
    }
}

impl Source {
    /// What the checker found in this brain, as a warning with the lines that it is about.
    /// [`Diagnostic::of_finding`] gives the same as data.
    pub fn warning(&self, finding: &Finding) -> String {
        Diagnostic::of_finding(self, finding).to_string()
    }
}

struct Place {
    line: usize,
    column: usize,
    span: Range<usize>,
}

impl Place {
    /// The span is widened to whole characters, and cut off at the end of the text.
    fn find(text: &str, span: &Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let end = text.ceil_char_boundary(span.end.max(span.start));
        let before = &text[..start];
        let line_start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        let column = 1 + before[line_start..].chars().count();
        Self { line, column, span: start..end }
    }
}

/// Messages quote what users wrote, and are printed. So control characters become their pictures, such as `␛`, and
/// the marks that reverse the direction of text are replaced. A report does the same to the lines that it quotes.
fn harmless(text: &str) -> String {
    const FIRST_PICTURE: u32 = '␀' as u32;
    let mut harmless = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' => harmless.push('\n'),
            '\t' => harmless.push_str("    "),
            '\0'..='\x1f' => harmless.extend(char::from_u32(FIRST_PICTURE + u32::from(letter))),
            '\x7f' => harmless.push('␡'),
            '\u{200d}' => {}
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => harmless.push(char::REPLACEMENT_CHARACTER),
            _ => harmless.push(letter),
        }
    }
    harmless
}
