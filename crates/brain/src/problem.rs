//! Mistakes in a brain, each with its place and a suggestion.

use std::fmt;
use std::ops::Range;

use crate::analysis::TextEdit;
use crate::limits;

/// One mistake in a brain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Its line, counting from 1.
    pub line: usize,
    /// Its column in characters, counting from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to try.
    pub help: Option<String>,
    /// The edit that the help asks for, if it spells one out.
    pub(crate) replacement: Option<Box<TextEdit>>,
}

impl Problem {
    pub(crate) fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self {
            span: span.clone(),
            line: 0,
            column: 0,
            message: message.into(),
            help: None,
            replacement: None,
        }
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self.replacement = None;
        self
    }

    /// Notes that the help means this text in place of the mistake, so that an editor can put it there.
    pub(crate) fn replace_with(self, text: impl Into<String>) -> Self {
        let span = self.span.clone();
        self.replace(span, text)
    }

    /// The same, in place of some other bytes.
    pub(crate) fn replace(mut self, span: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        // A hint leaves out a long part of the user's text, which an edit must not.
        if !text.contains('…') {
            self.replacement = Some(Box::new(TextEdit { span, text }));
        }
        self
    }

    /// Says what to write in place of the mistake.
    pub(crate) fn write(self, text: &str) -> Self {
        self.help(format!("write `{text}`")).replace_with(text)
    }

    /// Suggests the closest of the known names, or else gives the fallback.
    pub(crate) fn suggest<'a>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
        fallback: impl Into<String>,
    ) -> Self {
        match closest(typed, known) {
            Some(name) => self.help(format!("did you mean `{name}`?")).replace_with(name),
            None => self.help(fallback),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.line, self.column, self.message)?;
        if let Some(help) = &self.help {
            write!(out, " ({help})")?;
        }
        Ok(())
    }
}

/// The mistakes in a brain, in file order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub(crate) fn locate(mut problems: Vec<Problem>, text: &str) -> Self {
        problems.sort_by_key(|problem| problem.span.start);
        // A mistake in a behaviour or a function is found again at each use of it.
        problems.dedup();
        problems.truncate(limits::PROBLEMS);
        if let Some(last) = problems.get_mut(limits::PROBLEMS - 1) {
            let cut = format!("the report stops at {} mistakes, so there may be more", limits::PROBLEMS);
            last.help = Some(match &last.help {
                Some(help) => format!("{help}; {cut}"),
                None => cut,
            });
        }
        locate(problems.iter_mut(), text);
        Self(problems)
    }
}

/// Fills in the lines and columns of problems that are in file order.
pub(crate) fn locate<'a>(problems: impl Iterator<Item = &'a mut Problem>, text: &str) {
    let mut line = 1;
    let mut column = 1;
    let mut bytes_read = 0;
    for problem in problems {
        for letter in text[bytes_read..problem.span.start].chars() {
            match letter {
                '\n' => {
                    line += 1;
                    column = 1;
                }
                // A byte order mark takes no room.
                '\u{feff}' => {}
                _ => column += 1,
            }
        }
        problem.line = line;
        problem.column = column;
        bytes_read = problem.span.start;
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}

/// The known name that `typed` is most likely a misspelling of, for a "did you mean" hint.
///
/// Case is ignored. A name is close if it takes at most one edit for every three bytes of `typed`, or a
/// single edit if `typed` is shorter. An edit adds, removes or changes a letter, or swaps two neighbours.
/// Of names that are equally close, the first in sorted order wins. Names over 64 bytes are never suggested.
///
/// ```
/// use hivestate_brain::closest;
///
/// assert_eq!(closest("enemeis", ["allies", "enemies"]), Some("enemies"));
/// assert_eq!(closest("flag", ["allies", "enemies"]), None);
/// ```
#[doc(hidden)]
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    let typed = typed.to_lowercase();
    let tolerance = (typed.len() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.len() <= LONGEST_COMPARED && name.len().abs_diff(typed.len()) <= tolerance)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(edits, _)| edits <= tolerance && edits < typed.len())
        .min()
        .map(|(_, name)| name)
}
