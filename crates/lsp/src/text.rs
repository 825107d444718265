//! The text of an open document, and its places both as bytes and as the client counts them.

use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change};
use hivestate_brain::analysis::Span;

/// The bytes from one milestone to the next.
const STRETCH: usize = 128;

/// The units in which the client counts along a line.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn measure(self, text: &str) -> u32 {
        match self {
            Self::Utf8 => text.len() as u32,
            Self::Utf16 => text.encode_utf16().count() as u32,
            Self::Utf32 => text.chars().count() as u32,
        }
    }
}

pub struct Text {
    /// As the client has it.
    exact: String,
    /// The same with `\n` for each lone `\r`, which ends a line in the protocol and in a file, but not in the analysis.
    plain: String,
    line_starts: Vec<usize>,
    /// How many units come before each stretch of the text, so that a place on a very long line is found quickly.
    /// The crate `line-index` goes through all the accents of a line for each place, which is quadratic for an outline.
    milestones: Vec<u32>,
    pub encoding: Encoding,
}

impl Text {
    pub fn new(exact: String, encoding: Encoding) -> Self {
        let lines: Vec<_> = exact.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
        let plain = lines.join("\r\n");
        let mut line_starts = vec![0];
        line_starts.extend(plain.match_indices('\n').map(|(end, _)| end + 1));
        let mut milestones = Vec::new();
        let mut units = 0;
        for start in (0..=plain.len()).step_by(STRETCH) {
            milestones.push(units);
            let stretch = plain.floor_char_boundary(start)..plain.floor_char_boundary(start + STRETCH);
            units += encoding.measure(&plain[stretch]);
        }
        Self { exact, plain, line_starts, milestones, encoding }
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
        let line = position.line as usize;
        let Some(&line_start) = self.line_starts.get(line) else { return self.plain.len() };
        let next_line_start = self.line_starts.get(line + 1).copied().unwrap_or(self.plain.len());
        let line_end =
            line_start + self.plain[line_start..next_line_start].trim_end_matches(['\r', '\n']).len();
        self.offset_after(self.units_before(line_start).saturating_add(position.character)).min(line_end)
    }

    pub fn span(&self, range: Range) -> Span {
        self.offset(range.start.min(range.end))..self.offset(range.start.max(range.end))
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.plain.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        Position::new(line as u32, self.units_before(offset) - self.units_before(self.line_starts[line]))
    }

    fn offset_after(&self, units: u32) -> usize {
        let stretch = self.milestones.partition_point(|&before| before <= units) - 1;
        let start = self.plain.floor_char_boundary(stretch * STRETCH);
        let mut counted = self.milestones[stretch];
        for (bytes, letter) in self.plain[start..].char_indices() {
            counted += self.encoding.measure(letter.encode_utf8(&mut [0; 4]));
            if counted > units {
                return start + bytes;
            }
        }
        self.plain.len()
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
