//! A reflex as a list of lines.

use std::fmt;

use hivestate_sim::Source;

use super::expression::{Expression, Slot, joined};

/// A brain with no variable, state, tree or message.
#[derive(Clone, Debug, PartialEq)]
pub struct Reflex {
    pub(super) lines: Vec<Line>,
}

/// One action, and when it is done.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub trigger: Trigger,
    /// The action's position among the words, and its name.
    pub action: (usize, String),
    pub arguments: Vec<Expression>,
    /// All must be true.
    pub guards: Vec<Expression>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Trigger {
    /// A `do` line.
    EveryThink,
    /// An `on` rule, with the event's position among the words and how it is written.
    Event(usize, String),
    /// A `when` rule whose guards must have been true for this long.
    Held(Expression),
    /// An `after` rule, which fires once in a life.
    After(Expression),
}

impl Reflex {
    pub fn source(&self, game: &str) -> Source {
        Source::new("found", &format!("brain found for {game}\n{self}"))
    }

    pub fn size(&self) -> usize {
        self.lines.iter().map(Line::size).sum()
    }

    /// How many lines and guards it has.
    pub fn pieces(&self) -> usize {
        self.lines.iter().map(|line| 1 + line.guards.len()).sum()
    }

    /// A copy that lacks one of those. The guards of a line are counted before the line.
    pub fn without_piece(&self, mut piece: usize) -> Self {
        let mut copy = self.clone();
        for (position, line) in self.lines.iter().enumerate() {
            if piece < line.guards.len() {
                copy.lines[position].guards.remove(piece);
                break;
            }
            if piece == line.guards.len() {
                copy.lines.remove(position);
                break;
            }
            piece -= 1 + line.guards.len();
        }
        copy
    }
}

impl Line {
    pub fn size(&self) -> usize {
        1 + self.arguments.iter().chain(&self.guards).map(Expression::size).sum::<usize>()
    }

    /// Whether it has no target that comes and goes, as a thing does.
    pub fn aims_at_a_fixed_place(&self) -> bool {
        !self.arguments.iter().any(|argument| argument.count(|part| part.slot == Slot::Thing) > 0)
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expression> {
        let seconds = match &mut self.trigger {
            Trigger::Held(seconds) | Trigger::After(seconds) => Some(seconds),
            Trigger::EveryThink | Trigger::Event(..) => None,
        };
        self.arguments.iter_mut().chain(&mut self.guards).chain(seconds)
    }
}

impl fmt::Display for Reflex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            writeln!(out, "{line}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, name) = &self.action;
        let mut action = name.clone();
        if !self.arguments.is_empty() {
            action += &format!("({})", joined(&self.arguments, ", "));
        }
        let guard = joined(&self.guards, " and ");
        match &self.trigger {
            Trigger::Held(seconds) | Trigger::After(seconds) if guard.is_empty() => {
                return write!(out, "after {seconds}s do {action}");
            }
            Trigger::Held(seconds) => return write!(out, "when {guard} for {seconds}s do {action}"),
            Trigger::After(seconds) => write!(out, "after {seconds}s do {action}")?,
            Trigger::Event(_, event) => write!(out, "on {event} do {action}")?,
            Trigger::EveryThink => write!(out, "do {action}")?,
        }
        if guard.is_empty() { Ok(()) } else { write!(out, " if {guard}") }
    }
}
