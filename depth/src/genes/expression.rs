//! An expression as a tree, each part of which remembers what it must be.

use std::fmt;

use hivestate_brain::Type;

/// What a place in a line calls for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Guard,
    Place,
    Direction,
    Thing,
    Things,
    Places,
    /// A number that counts round a list of places.
    Turn,
    /// A guard on `it`, which is from the list of things at this position among the words.
    Test(usize),
    /// A number by which to rank `it`, which is from such a list, or else is a place.
    Rank(Option<usize>),
    /// One of the options of this type.
    Option(Type),
    /// A constant, which is tuned and never replaced.
    Constant,
}

/// A part of a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub slot: Slot,
    pub shape: Shape,
    pub parts: Vec<Self>,
}

/// How an expression is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Each `$` stands for the next part.
    Pattern(String),
    /// A list of things by its position among the words, and its name. The parts are the tests of its `where`.
    List(usize, String),
    Number(f32),
    Whole(i32),
}

impl Expression {
    pub fn new(slot: Slot, pattern: &str, parts: Vec<Self>) -> Self {
        Self { slot, shape: Shape::Pattern(pattern.into()), parts }
    }

    /// It is rounded to what a person would write.
    pub fn number(number: f32) -> Self {
        let steps = match number.abs() {
            ..0.3 => 100.0,
            ..5.0 => 10.0,
            _ => 1.0,
        };
        // Adding zero turns -0 into 0.
        let shape = Shape::Number((number * steps).round() / steps + 0.0);
        Self { slot: Slot::Constant, shape, parts: Vec::new() }
    }

    pub fn whole(number: i32) -> Self {
        Self { slot: Slot::Constant, shape: Shape::Whole(number), parts: Vec::new() }
    }

    /// How many parts it has at any depth, with itself.
    pub fn size(&self) -> usize {
        1 + self.parts.iter().map(Self::size).sum::<usize>()
    }

    /// How many of those pass a test.
    pub fn count(&self, test: fn(&Self) -> bool) -> usize {
        usize::from(test(self)) + self.parts.iter().map(|part| part.count(test)).sum::<usize>()
    }

    /// The one at this position among those that pass a test. If there is none, it takes their number off `position`.
    pub fn find(&mut self, test: fn(&Self) -> bool, position: &mut usize) -> Option<&mut Self> {
        if test(self) {
            if *position == 0 {
                return Some(self);
            }
            *position -= 1;
        }
        self.parts.iter_mut().find_map(|part| part.find(test, position))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shape {
            Shape::Pattern(pattern) => {
                let mut parts = self.parts.iter();
                for text in pattern.split('$') {
                    out.write_str(text)?;
                    if let Some(part) = parts.next() {
                        part.fmt(out)?;
                    }
                }
                Ok(())
            }
            Shape::List(_, name) if self.parts.is_empty() => out.write_str(name),
            Shape::List(_, name) => write!(out, "{name} where {}", joined(&self.parts, " and ")),
            Shape::Number(number) => number.fmt(out),
            Shape::Whole(number) => number.fmt(out),
        }
    }
}

pub fn joined(expressions: &[Expression], separator: &str) -> String {
    expressions.iter().map(Expression::to_string).collect::<Vec<_>>().join(separator)
}
