//! Gets past a line with a mistake, so that it causes no second one.

use super::ast::Name;
use super::cursor::{Cursor, Parsed};
use super::expressions::is_infix;
use super::statements::Parser;
use super::tokens::Kind;
use crate::Problem;
use crate::notes::excerpt;
use crate::program::Span;

/// A hint that repeats more of the user's text than this is no help.
const LONGEST_QUOTE: usize = 400;

impl<'a> Parser<'a> {
    /// Reports a mistake and passes over the rest of its statement. It stops after a `{`, and says whether it did.
    pub(super) fn recover(&mut self, problem: Problem) -> bool {
        let problem = self.cursor.broken_line().unwrap_or(problem);
        self.report(problem);
        loop {
            while !self.cursor.ends_statement(0) {
                if self.cursor.advance().text == "{" {
                    return true;
                }
            }
            if !self.cursor.seems_to_go_on() {
                return false;
            }
            self.cursor.advance();
        }
    }

    /// Parses the lines of a block whose `{` has been taken, and its `}`.
    pub(super) fn block(&mut self, keyword: &Name, mut line: impl FnMut(&mut Self) -> Parsed<()>) {
        while self.has_statement() {
            if self.cursor.eat("}") {
                return;
            }
            if let Err(problem) = line(self)
                && self.recover(problem)
            {
                self.cursor.skip_block();
            }
        }
        self.report_unclosed(&format!("this `{}`", keyword.text), keyword);
    }
}

impl Cursor<'_> {
    /// Passes over a block whose `{` has been taken.
    pub(super) fn skip_block(&mut self) {
        let mut open_braces = 1;
        while open_braces > 0 && self.peek(0).kind != Kind::FileEnd {
            match self.advance().text {
                "{" => open_braces += 1,
                "}" => open_braces -= 1,
                _ => {}
            }
        }
    }

    /// Whether the line ends here, but the statement was meant to go on.
    pub(super) fn seems_to_go_on(&self) -> bool {
        let last = self.last().text;
        let next = self.peek(1);
        let starts_statement = crate::STATEMENTS.iter().any(|&(keyword, _)| keyword == next.text);
        let can_continue = !starts_statement && next.kind != Kind::FileEnd && next.text != "}";
        let ends_open = is_infix(last) || matches!(last, "," | "if" | "then" | "else" | "not" | "until");
        let is_foreign_comment = next.text == "/" && self.peek(2).text == "/";
        let goes_on = continues(next.text) || (ends_open && can_continue);
        self.peek(0).kind == Kind::LineEnd && goes_on && !is_foreign_comment
    }

    /// The mistake, if the parser has stopped at a statement that goes on over a line's end.
    fn broken_line(&mut self) -> Option<Problem> {
        // A line that starts with `and` has been found to be no statement, after or before that word was taken.
        let is_at_line_start = self.last().kind == Kind::LineEnd;
        let start = self.position();
        if is_at_line_start {
            self.go_back_to(start - 1);
        } else if continues(self.last().text) && self.starts_line(start - 1) {
            self.go_back_to(start - 2);
        }
        let is_broken = self.seems_to_go_on() && (!is_at_line_start || continues(self.peek(1).text));
        let problem = if is_broken { Some(self.describe_broken_line()) } else { None };
        self.go_back_to(start);
        problem
    }

    fn describe_broken_line(&self) -> Problem {
        let next = self.peek(1);
        let problem =
            Problem::new(&next.span, "this line goes on from the one above, which ends the statement");
        if matches!(next.text, "->" | "until") || self.last().text == "," {
            return problem.help("join the two lines");
        }
        problem.help(
            "put the whole expression in parentheses, with the `(` on its first line, and indent this line further than that one",
        )
    }

    pub(super) fn quote(&self, span: &Span) -> String {
        quote(self.text, span)
    }
}

/// A part of a brain's text for a hint, on one line.
pub(crate) fn quote(text: &str, span: &Span) -> String {
    if span.len() > LONGEST_QUOTE { "…".into() } else { excerpt(&text[span.clone()]) }
}

/// Whether a line that starts with this token can only continue another.
fn continues(text: &str) -> bool {
    is_infix(text) || matches!(text, "->" | "then" | "until")
}
