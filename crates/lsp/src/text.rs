//! The text of an open document, and its places both as bytes and as the client counts them.

use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change};
use hivestate_brain::analysis::Span;
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

/// The bytes from one milestone to the next.
const STRETCH: usize = 128;

/// The units in which the client counts along a line.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Wide(WideEncoding),
}

impl Encoding {
    pub fn measure(self, text: &str) -> u32 {
        match self {
            Self::Utf8 => text.len() as u32,
            Self::Wide(wide) => wide.measure(text) as u32,
        }
    }
}

pub struct Text {
    /// As the client has it.
    exact: String,
    /// The same with `\n` for each lone `\r`, which ends a line in the protocol and in a file, but not in the analysis.
    plain: String,
    index: LineIndex,
    /// How many units come before each stretch of the text, so that a place on a very long line is found quickly.
    milestones: Vec<u32>,
    pub encoding: Encoding,
}

impl Text {
    pub fn new(exact: String, encoding: Encoding) -> Self {
        let lines: Vec<_> = exact.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
        let plain = lines.join("\r\n");
        let mut milestones = Vec::new();
        let mut units = 0;
        for start in (0..=plain.len()).step_by(STRETCH) {
            milestones.push(units);
            let stretch = plain.floor_char_boundary(start)..plain.floor_char_boundary(start + STRETCH);
            units += encoding.measure(&plain[stretch]);
        }
        Self { index: LineIndex::new(&plain), exact, plain, milestones, encoding }
    }

    pub fn as_str(&self) -> &str {
        &self.plain
    }

    /// Each change is to the text that the one before has left.
    pub fn apply(&mut self, changes: Vec<Change>) {
        // Editors list changes from the bottom up, so the lines are seldom counted again between two.
        let mut first_changed_line = None;
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    self.exact = whole.text;
                    first_changed_line = Some(0);
                }
                Change::TextDocumentContentChangePartial(part) => {
                    let last_line = part.range.start.line.max(part.range.end.line);
                    if first_changed_line.is_some_and(|line| line <= last_line) {
                        self.count_lines_again();
                    }
                    let span = self.span(part.range);
                    first_changed_line = Some(self.position(span.start).line);
                    self.exact.replace_range(span, &part.text);
                }
            }
        }
        self.count_lines_again();
    }

    fn count_lines_again(&mut self) {
        *self = Self::new(std::mem::take(&mut self.exact), self.encoding);
    }

    /// A place past the end of its line, or of the text, stands for that end. One inside a character stands for its start.
    pub fn offset(&self, position: Position) -> usize {
        let Some(bytes) = self.index.line(position.line) else { return self.plain.len() };
        let line = self.plain[bytes].trim_end_matches(['\r', '\n']);
        let units = position.character.min(line.len() as u32);
        let column = match self.encoding {
            Encoding::Utf8 => units,
            Encoding::Wide(wide) => {
                let place = self.index.to_utf8(wide, WideLineCol { line: position.line, col: units });
                place.map_or(u32::MAX, |place| place.col)
            }
        };
        usize::from(bytes.start()) + line.floor_char_boundary(column as usize)
    }

    pub fn span(&self, range: Range) -> Span {
        self.offset(range.start.min(range.end))..self.offset(range.start.max(range.end))
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.plain.floor_char_boundary(offset);
        let place = self.index.line_col(TextSize::new(offset as u32));
        let line_start = offset - place.col as usize;
        Position::new(place.line, self.units_before(offset) - self.units_before(line_start))
    }

    fn units_before(&self, offset: usize) -> u32 {
        let stretch = offset / STRETCH;
        let start = self.plain.floor_char_boundary(stretch * STRETCH);
        self.milestones[stretch] + self.encoding.measure(&self.plain[start..offset])
    }

    pub fn range(&self, span: &Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }
}
