//! Formulas over unknown whole numbers. There is one test, `unknown <= bound`, with `and` and `not`.

use std::ops::{Not, RangeInclusive};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unknown(pub u32);

/// A gate of a [`Logic`]. The lowest bit says whether it is negated, and the others are its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Formula(u32);

impl Formula {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// The formula itself for `true`, and its negation for `false`.
    pub fn equal_to(self, truth: bool) -> Self {
        if truth { self } else { !self }
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Gate {
    True,
    AtMost(Unknown, i32),
    And(Formula, Formula),
}

pub(super) struct Logic {
    gates: Vec<Gate>,
    /// The lowest and the highest value of each unknown.
    pub ranges: Vec<[i32; 2]>,
}

impl Logic {
    pub fn new() -> Self {
        Self { gates: vec![Gate::True], ranges: Vec::new() }
    }

    pub fn gate(&self, formula: Formula) -> Gate {
        self.gates[formula.0 as usize >> 1]
    }

    pub fn unknown(&mut self, range: RangeInclusive<i32>) -> Unknown {
        self.ranges.push([*range.start(), *range.end()]);
        Unknown(self.ranges.len() as u32 - 1)
    }

    pub fn at_most(&mut self, unknown: Unknown, bound: i32) -> Formula {
        match self.ranges[unknown.0 as usize] {
            [low, _] if bound < low => Formula::FALSE,
            [_, high] if bound >= high => Formula::TRUE,
            _ => self.add(Gate::AtMost(unknown, bound)),
        }
    }

    pub fn exactly(&mut self, unknown: Unknown, value: i32) -> Formula {
        let at_most = self.at_most(unknown, value);
        let less = self.at_most(unknown, value - 1);
        self.and(at_most, !less)
    }

    pub fn and(&mut self, one: Formula, other: Formula) -> Formula {
        match (one, other) {
            (Formula::TRUE, only) | (only, Formula::TRUE) => only,
            (Formula::FALSE, _) | (_, Formula::FALSE) => Formula::FALSE,
            _ if one == other => one,
            _ if one == !other => Formula::FALSE,
            _ => self.add(Gate::And(one, other)),
        }
    }

    pub fn or(&mut self, one: Formula, other: Formula) -> Formula {
        !self.and(!one, !other)
    }

    pub fn either(&mut self, condition: Formula, then: Formula, otherwise: Formula) -> Formula {
        if then == otherwise {
            return then;
        }
        let then = self.and(condition, then);
        let otherwise = self.and(!condition, otherwise);
        self.or(then, otherwise)
    }

    /// A mark to come back to, when the formulas made since are no longer wanted.
    pub fn mark(&self) -> usize {
        self.gates.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.gates.truncate(mark);
    }

    fn add(&mut self, gate: Gate) -> Formula {
        self.gates.push(gate);
        Formula((self.gates.len() as u32 - 1) << 1)
    }
}
