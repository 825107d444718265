//! The fixes that move or remove a whole statement.

use super::reading::{Block, Statement};
use super::{Analysis, Fix, Span, TextEdit, lines};
use crate::syntax::tokenize;

impl Analysis {
    /// Has a dead rule tried before the rival that beats it. Each stays in its state, or it would mean something else.
    pub(super) fn put_first(&self, rule: usize, rival: usize) -> Option<Fix> {
        let rule = self.statement_at(rule)?;
        let rival = self.statement_at(rival)?;
        if self.would_always_beat(rule, rival) {
            return None;
        }
        let rule = self.movable(rule);
        let rival = self.movable(rival);
        let noun = if rule.block == Some(Block::Best) { "its `best`" } else { "the rule" };
        if let Some(above) = self.beside(rival, rule) {
            let title = format!("Move {noun} above line {}", self.line_of(above.span.start));
            if above.span == rule.span {
                return None;
            }
            return Some(Fix { title, edits: vec![self.put_above(rule, above), self.cut(rule)] });
        }
        let below = self.beside(rule, rival)?;
        let state = &self.reading().names[below.declares?].name;
        let title = format!("Move line {} below the state `{state}`", self.line_of(rival.span.start));
        Some(Fix { title, edits: vec![self.cut(rival), self.put_below(rival, below)] })
    }

    /// The comment above it stays if it may be about the lines below too. An option is left alone, as a `best` needs one.
    pub(super) fn remove(&self, at: usize, title: &str) -> Option<Fix> {
        let statement = self.statement_at(at)?;
        if self.parent(statement).is_some_and(|parent| parent.block == Some(Block::Best)) {
            return None;
        }
        let mut edit = self.cut(statement);
        if let Some(own) = self.own_lines(statement)
            && lines::goes_on_under_the_same_comment(&self.text, own.end)
        {
            edit.span = own;
        }
        Some(Fix { title: title.into(), edits: vec![edit] })
    }

    /// Whether it is plain to see that the move would only make the rival the dead rule.
    fn would_always_beat(&self, rule: &Statement, rival: &Statement) -> bool {
        let condition = self.condition_of(rule);
        rule.parent == rival.parent && (condition == ["otherwise"] || condition == self.condition_of(rival))
    }

    fn condition_of(&self, rule: &Statement) -> Vec<&str> {
        let tokens = tokenize(&self.text[rule.head.clone()]);
        tokens.iter().map(|token| token.text).take_while(|&text| text != "->").collect()
    }

    fn statement_at(&self, at: usize) -> Option<&Statement> {
        let statements = &self.reading().statements;
        statements[..statements.partition_point(|statement| statement.span.start <= at)].last()
    }

    fn parent(&self, statement: &Statement) -> Option<&Statement> {
        statement.parent.map(|parent| &self.reading().statements[parent])
    }

    /// An option moves only with its `best`.
    fn movable<'a>(&'a self, statement: &'a Statement) -> &'a Statement {
        self.parent(statement).filter(|parent| parent.block == Some(Block::Best)).unwrap_or(statement)
    }

    /// The statement itself or the one around it that is in the same block as `neighbour`.
    fn beside<'a>(&'a self, statement: &'a Statement, neighbour: &Statement) -> Option<&'a Statement> {
        let mut outwards = std::iter::successors(Some(statement), |inner| self.parent(inner));
        outwards.find(|outer| outer.parent == neighbour.parent)
    }

    /// The whole lines of a statement, unless it shares one with another.
    fn own_lines(&self, statement: &Statement) -> Option<Span> {
        let start = lines::start_of_own_line(&self.text, statement.span.start)?;
        Some(start..lines::end_of_own_line(&self.text, statement.span.end)?)
    }

    /// The blanks before a statement, or those that it would have on a line of its own.
    fn indentation(&self, statement: &Statement) -> String {
        match (lines::start_of_own_line(&self.text, statement.span.start), self.parent(statement)) {
            (None, Some(parent)) => self.indentation(parent) + "  ",
            _ => lines::indentation_at(&self.text, statement.span.start).into(),
        }
    }

    /// The indentation for what follows a statement on its line, which is mostly the `}` of its block.
    fn indentation_after(&self, statement: &Statement) -> String {
        let is_last = self.text[lines::blanks_after(&self.text, statement.span.end).end..].starts_with('}');
        self.indentation(self.parent(statement).filter(|_| is_last).unwrap_or(statement))
    }

    /// A statement with its comments: the one right above it, and the one at the end of its line.
    fn extent(&self, statement: &Statement) -> Span {
        let Span { start, end } = statement.span;
        let start = match lines::start_of_own_line(&self.text, start) {
            Some(line_start) => lines::start_of_comment_above(&self.text, line_start),
            None => start,
        };
        let line_end = lines::end_of_own_line(&self.text, end).unwrap_or(end);
        start..self.text[..line_end].trim_end_matches(['\r', '\n']).len()
    }

    /// Takes a statement out with its comments, and leaves no stray blanks or empty line.
    fn cut(&self, statement: &Statement) -> TextEdit {
        let extent = self.extent(statement);
        if lines::start_of_own_line(&self.text, statement.span.start).is_none() {
            let start = lines::blanks_before(&self.text, extent.start).start;
            return TextEdit { span: start..extent.end, text: String::new() };
        }
        match lines::end_of_own_line(&self.text, extent.end) {
            Some(end) => TextEdit { span: extent.start..end, text: String::new() },
            None => {
                let end = lines::blanks_after(&self.text, extent.end).end;
                TextEdit { span: extent.start..end, text: self.indentation_after(statement) }
            }
        }
    }

    /// A statement as whole lines. It keeps its indentation, which says how far a long statement goes on.
    fn as_lines(&self, statement: &Statement) -> String {
        let mut text = String::new();
        if lines::start_of_own_line(&self.text, statement.span.start).is_none() {
            text += &self.indentation(statement);
        }
        text + &self.text[self.extent(statement)] + lines::line_end(&self.text)
    }

    fn put_above(&self, moved: &Statement, anchor: &Statement) -> TextEdit {
        if lines::start_of_own_line(&self.text, anchor.span.start).is_some() {
            let at = self.extent(anchor).start;
            return TextEdit { span: at..at, text: self.as_lines(moved) };
        }
        let blanks = lines::blanks_before(&self.text, anchor.span.start);
        self.break_line(blanks, moved, &self.indentation(anchor))
    }

    fn put_below(&self, moved: &Statement, anchor: &Statement) -> TextEdit {
        match lines::end_of_own_line(&self.text, anchor.span.end) {
            Some(at) if self.text[..at].ends_with('\n') => {
                TextEdit { span: at..at, text: self.as_lines(moved) }
            }
            Some(end_of_file) => self.break_line(end_of_file..end_of_file, moved, ""),
            None => {
                let blanks = lines::blanks_after(&self.text, anchor.span.end);
                self.break_line(blanks, moved, &self.indentation_after(anchor))
            }
        }
    }

    /// Breaks a line at these blanks, and puts a statement between the halves. `indentation` is for the second.
    fn break_line(&self, blanks: Span, moved: &Statement, indentation: &str) -> TextEdit {
        let line_end = lines::line_end(&self.text);
        TextEdit { span: blanks, text: format!("{line_end}{}{indentation}", self.as_lines(moved)) }
    }
}
