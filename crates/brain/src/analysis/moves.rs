//! The fixes that move or remove a whole statement.

use super::reading::{Block, Statement};
use super::{Analysis, Fix, Span, TextEdit, lines};

impl Analysis {
    /// Has a dead rule tried before the rival that beats it. Each stays in its state, or it would mean something else.
    pub(super) fn put_first(&self, rule: usize, rival: usize) -> Option<Fix> {
        let rule = self.movable_at(rule)?;
        let rival = self.movable_at(rival)?;
        let noun = if rule.block == Some(Block::Best) { "its `best`" } else { "the rule" };
        if let Some(above) = self.beside(rival, rule) {
            let title = format!("Move {noun} above line {}", self.line_of(above.span.start));
            let is_moved = above.span != rule.span;
            return is_moved.then(|| Fix { title, edits: vec![self.put_above(rule, above), self.cut(rule)] });
        }
        let below = self.beside(rule, rival)?;
        let state = &self.reading().names[below.declares?].name;
        let title = format!("Move line {} below the state `{state}`", self.line_of(rival.span.start));
        Some(Fix { title, edits: vec![self.cut(rival), self.put_below(rival, below)] })
    }

    /// The comment above it stays, since that may be about the lines below too. An option is left alone, as a `best` needs one.
    pub(super) fn remove(&self, at: usize, title: &str) -> Option<Fix> {
        let statement = self.statement_at(at)?;
        if self.parent(statement).is_some_and(|parent| parent.block == Some(Block::Best)) {
            return None;
        }
        let span = self.own_lines(statement).unwrap_or_else(|| statement.span.clone());
        Some(Fix { title: title.into(), edits: vec![TextEdit { span, text: String::new() }] })
    }

    fn statement_at(&self, at: usize) -> Option<&Statement> {
        let statements = &self.reading().statements;
        statements[..statements.partition_point(|statement| statement.span.start <= at)].last()
    }

    fn parent(&self, statement: &Statement) -> Option<&Statement> {
        statement.parent.map(|parent| &self.reading().statements[parent])
    }

    /// An option moves only with its `best`.
    fn movable_at(&self, at: usize) -> Option<&Statement> {
        let statement = self.statement_at(at)?;
        Some(self.parent(statement).filter(|parent| parent.block == Some(Block::Best)).unwrap_or(statement))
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

    /// What moves with a statement: its comments too, if it has its lines to itself.
    fn extent(&self, statement: &Statement) -> Span {
        match self.own_lines(statement) {
            Some(own) => lines::start_of_comment_above(&self.text, own.start)..own.end,
            None => statement.span.clone(),
        }
    }

    fn cut(&self, statement: &Statement) -> TextEdit {
        TextEdit { span: self.extent(statement), text: String::new() }
    }

    /// A statement as whole lines. It keeps its indentation, which says how far a long statement goes on.
    fn as_lines(&self, statement: &Statement) -> String {
        let mut text = self.text[self.extent(statement)].to_owned();
        if !text.ends_with('\n') {
            text += lines::line_end(&self.text);
        }
        text
    }

    fn put_above(&self, moved: &Statement, anchor: &Statement) -> TextEdit {
        match lines::start_of_own_line(&self.text, anchor.span.start) {
            Some(line_start) => self.insert(lines::start_of_comment_above(&self.text, line_start), moved),
            None => self.insert(anchor.span.start, moved),
        }
    }

    fn put_below(&self, moved: &Statement, anchor: &Statement) -> TextEdit {
        self.insert(lines::end_of_own_line(&self.text, anchor.span.end).unwrap_or(anchor.span.end), moved)
    }

    fn insert(&self, at: usize, moved: &Statement) -> TextEdit {
        let mut text = self.as_lines(moved);
        if !self.text[..at].ends_with('\n') {
            text.insert_str(0, lines::line_end(&self.text));
        }
        TextEdit { span: at..at, text }
    }
}
