//! Puts the pieces on lines, and decides the indentation and the spaces.

use std::collections::BTreeSet;

use super::pieces::{Piece, Role};

pub(super) struct Line<'a> {
    pub follows_blank_line: bool,
    /// How many steps it is indented by.
    pub depth: usize,
    /// Its code, or a comment that has the line to itself.
    pub text: String,
    /// The comment after its code, and those that go on with that one right below it.
    pub comments: Vec<&'a str>,
}

/// `operand_starts` has the place of each expression's first token.
pub(super) fn arrange<'a>(pieces: &[Piece<'a>], operand_starts: &BTreeSet<usize>) -> Vec<Line<'a>> {
    let mut page = Page::default();
    let mut spacing =
        Spacing { operand_starts, last: None, is_after_sign: false, is_after_parenthesis: false };
    for piece in pieces {
        page.add(piece, &spacing);
        spacing.pass(piece);
    }
    page.lines
}

#[derive(Default)]
struct Page<'a> {
    lines: Vec<Line<'a>>,
    open_blocks: usize,
    open_brackets: Vec<Bracket>,
    /// Whether the last token was the `{` of a block of several lines, and no line of that block has begun.
    is_at_block_start: bool,
}

/// A `(` or a `[`.
#[derive(Clone, Copy)]
struct Bracket {
    /// How many lines there were when it opened.
    line: usize,
    /// How much further than their statement the lines inside it are indented. It is at least 1, without which they
    /// would be statements of their own.
    depth: usize,
}

impl<'a> Page<'a> {
    fn add(&mut self, piece: &Piece<'a>, spacing: &Spacing) {
        let is_block_brace = piece.role == Role::OtherToken && matches!(piece.text, "{" | "}");
        if is_block_brace && piece.text == "}" {
            self.open_blocks -= 1;
        }
        let starts_line = spacing.last.is_none_or(|last| self.breaks_between(last, piece));
        match self.lines.last_mut() {
            Some(line) if !starts_line && piece.is_comment() => line.comments.push(piece.text),
            Some(line) if !starts_line => {
                line.text += spacing.before(piece);
                line.text += piece.text;
            }
            _ => self.start_line(piece),
        }
        match piece.text {
            "{" if is_block_brace => {
                self.open_blocks += 1;
                self.is_at_block_start = true;
            }
            "(" | "[" => self.open_bracket(),
            ")" | "]" => _ = self.open_brackets.pop(),
            _ => {}
        }
    }

    fn breaks_between(&self, last: &Piece, piece: &Piece) -> bool {
        match piece.role {
            Role::Comment { .. } if last.is_comment() => {
                let is_right_below = piece.line_ends_before == 1 && piece.role == last.role;
                !is_right_below || self.lines.last().is_some_and(|line| line.comments.is_empty())
            }
            Role::Comment { .. } => piece.line_ends_before > 0,
            Role::InlineBrace => false,
            _ => {
                let is_at_block_edge = self.is_at_block_start || last.text == "}" || piece.text == "}";
                is_at_block_edge || last.is_comment() || piece.line_ends_before > 0
            }
        }
    }

    fn start_line(&mut self, piece: &Piece) {
        let is_between_statements = self.open_brackets.is_empty()
            && !self.lines.is_empty()
            && !self.is_at_block_start
            && piece.text != "}";
        let closes_bracket = matches!(piece.text, ")" | "]");
        let in_brackets =
            self.open_brackets.last().map_or(0, |open| open.depth - usize::from(closes_bracket));
        self.lines.push(Line {
            follows_blank_line: is_between_statements && piece.line_ends_before > 1,
            depth: self.open_blocks + in_brackets,
            text: piece.text.into(),
            comments: Vec::new(),
        });
        self.is_at_block_start = false;
    }

    /// Brackets that open on the same line share one step of indentation.
    fn open_bracket(&mut self) {
        let line = self.lines.len();
        let depth = match self.open_brackets.last() {
            Some(outer) if outer.line == line => outer.depth,
            Some(outer) => outer.depth + 1,
            None => 1,
        };
        self.open_brackets.push(Bracket { line, depth });
    }
}

/// Decides what stands between two tokens of a line.
struct Spacing<'a> {
    operand_starts: &'a BTreeSet<usize>,
    last: Option<&'a Piece<'a>>,
    /// Whether the last token is the `-` of `-x`, and not that of `x - y`.
    is_after_sign: bool,
    is_after_parenthesis: bool,
}

impl<'a> Spacing<'a> {
    fn before(&self, piece: &Piece) -> &'static str {
        let Some(last) = self.last else { return "" };
        let is_tight = match (last.text, piece.text) {
            ("(" | "[" | ".", _) | (_, ")" | "]" | "." | "," | ":") | ("{", "}") => true,
            // No word is reserved, so only the parser can tell `when (a or b)` from `walk(a)`.
            (_, "(") if last.role == Role::Word => !self.operand_starts.contains(&piece.start),
            _ => self.is_after_sign,
        };
        if is_tight { "" } else { " " }
    }

    fn pass(&mut self, piece: &'a Piece<'a>) {
        if !piece.is_comment() {
            // The expression in `(-x)` is said to start at its parenthesis.
            let starts_operand = self.is_after_parenthesis || self.operand_starts.contains(&piece.start);
            self.is_after_sign = piece.text == "-" && starts_operand;
            self.is_after_parenthesis = piece.text == "(";
        }
        self.last = Some(piece);
    }
}
