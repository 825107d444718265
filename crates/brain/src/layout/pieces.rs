//! The tokens and comments of a file, with what counts of the white space between them.

use crate::program::Span;
use crate::syntax::tokens::{Kind, tokenize};

/// A token or a comment.
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
    pub role: Role,
    /// How many lines end between the piece before and this one.
    pub line_ends_before: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Word,
    /// A symbol, a number or a text in quotes.
    OtherToken,
    /// A brace of a block that stays on one line.
    InlineBrace,
    Comment {
        /// How many characters stand before it on its line.
        column: usize,
    },
}

impl Piece<'_> {
    pub fn is_comment(&self) -> bool {
        matches!(self.role, Role::Comment { .. })
    }
}

/// The pieces of a text whose syntax is right.
pub(super) fn split(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut end_of_last = 0;
    for token in tokenize(text).into_iter().filter(|token| token.kind != Kind::LineEnd) {
        let first_comment = pieces.len();
        let line_ends_before = add_comments(&mut pieces, text, end_of_last..token.span.start);
        end_of_last = token.span.end;
        let role = if token.kind == Kind::Word { Role::Word } else { Role::OtherToken };
        let piece = Piece { text: token.text, start: token.span.start, role, line_ends_before };
        if token.text == "{" {
            // It moves up to the line that it belongs to, past any comments.
            pieces.insert(first_comment, Piece { line_ends_before: 0, ..piece });
        } else if token.kind != Kind::FileEnd {
            pieces.push(piece);
        }
    }
    mark_inline_braces(&mut pieces);
    pieces
}

/// Adds the comments in a gap between tokens, and counts the line ends after the last of them.
fn add_comments<'a>(pieces: &mut Vec<Piece<'a>>, text: &'a str, gap: Span) -> usize {
    let mut line_ends = 0;
    let mut line_start = gap.start;
    for line in text[gap].split_inclusive('\n') {
        if let Some(blanks) = line.find('#') {
            let start = line_start + blanks;
            let before = text[..start].chars().rev().take_while(|&letter| letter != '\n');
            let role = Role::Comment { column: before.filter(|&letter| letter != '\u{feff}').count() };
            pieces.push(Piece { text: line[blanks..].trim_end(), start, role, line_ends_before: line_ends });
            line_ends = 0;
        }
        line_ends += usize::from(line.ends_with('\n'));
        line_start += line.len();
    }
    line_ends
}

/// A block is on one line if it is empty, or if it was written so and has a single statement.
fn mark_inline_braces(pieces: &mut [Piece]) {
    let mut open_braces = Vec::new();
    let mut last_line_start = 0;
    for index in 1..pieces.len() {
        let piece = &pieces[index];
        let follows_block = pieces[index - 1].text == "}" && piece.text != "}";
        if piece.line_ends_before > 0 || piece.is_comment() || follows_block {
            last_line_start = index;
        }
        if piece.text == "{" {
            open_braces.push(index);
        } else if piece.text == "}"
            && let Some(opening) = open_braces.pop()
            && (last_line_start < opening || opening + 1 == index)
        {
            pieces[opening].role = Role::InlineBrace;
            pieces[index].role = Role::InlineBrace;
        }
    }
}
