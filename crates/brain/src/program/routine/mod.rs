//! An expression in the form in which it is worked out: a list of instructions, and not a tree.
//!
//! The instructions pass one value along, which is called the *value in hand*. An operator sets its left operand
//! aside in a register while its right one is worked out. `and`, `or`, `not` and `if` are only jumps, and a list of
//! things is a loop.

mod conditions;
mod lowering;
mod making;

use super::{Binary, Comparison, NodeId, Unary};
use crate::run::Word;
use crate::{FieldId, SenseId, StateId};

/// What is nested too deeply for these gets a routine of its own.
pub(crate) const REGISTERS: usize = 8;
/// A list has a register for its position, one for the result so far, and one for the key of that.
pub(crate) const REGISTERS_OF_A_LIST: u8 = 3;

#[derive(Debug)]
pub(crate) enum Routine {
    LookUp(LookUp),
    Instructions(Box<[Instruction]>),
}

/// An expression that is not worth starting on instructions for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LookUp {
    Constant(Word),
    Variable(u16),
    Sense(SenseId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub operation: Operation,
    /// What it counts against a budget: one for each node of the expression that begins with it.
    pub cost: u8,
    /// For a test: the answer on which it jumps.
    pub jumps_if: bool,
    /// The position of the instruction that it jumps to.
    pub target: u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Operation {
    // These replace the value in hand.
    Constant(Word),
    Variable(u16),
    Sense(SenseId),
    Here,
    /// The thing or the place under test in the innermost list.
    Item,
    ItemField(FieldId),
    ItemPosition,
    /// How far the thing under test is from the agent.
    ItemDistance,
    SenseField(SenseId, FieldId),
    /// Runs the routine of this node.
    Call(NodeId),
    /// Works out a node of a kind that has no instructions of its own.
    Other(NodeId),

    // These work on the value in hand. With a register, that is the right operand.
    Field(FieldId),
    Position,
    Unary(Unary),
    Distance {
        register: u8,
    },
    Binary {
        operator: Binary,
        register: u8,
    },
    /// Puts it in the cache.
    Remember {
        slot: u8,
    },

    // These may jump.
    Jump,
    /// Jumps with this value in hand.
    JumpWith(Word),
    /// Jumps with the cache's value in hand, if that is up to date.
    Recall {
        slot: u8,
    },
    /// Puts a condition's answer in the cache, and jumps with it in hand.
    Decide {
        slot: u8,
        answer: bool,
    },
    /// Sets a left operand aside. If that is absent, the right one is not needed, and it jumps.
    SetAside {
        register: u8,
    },

    // These go through a list of things. The register is the first of the list's.
    /// Begins with this as the result.
    BeginList {
        register: u8,
        result: Word,
    },
    /// Puts the next thing under test. After the last, it jumps with the result in hand.
    NextThing {
        register: u8,
        list: SenseId,
    },
    /// Adds one to the result, and jumps.
    Count {
        register: u8,
    },
    /// Makes the thing the result if the value in hand, times the sign, is the lowest so far. Then it jumps.
    Rank {
        register: u8,
        sign: f32,
    },
    /// Ends the list early, and jumps with `true` in hand.
    Found,

    // These are the tests.
    Is(Word),
    IsPresent,
    IsWithin(NumberRange),
    Compare {
        comparison: Comparison,
        register: u8,
    },
    IsActive(StateId),
    SenseIsTrue(SenseId),
    SenseIsWithin(SenseId, NumberRange),
    FieldIsTrue(FieldId),
    ItemFieldIsTrue(FieldId),
}

/// Some finite numbers. Both ends are included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberRange {
    low: f32,
    high: f32,
}

impl NumberRange {
    /// The numbers that pass a comparison with a bound, if they are one range.
    pub fn of(comparison: Comparison, bound: f32) -> Option<Self> {
        let (low, high) = match comparison {
            Comparison::Less => (f32::MIN, bound.next_down()),
            Comparison::LessOrEqual => (f32::MIN, bound),
            Comparison::Greater => (bound.next_up(), f32::MAX),
            Comparison::GreaterOrEqual => (bound, f32::MAX),
            Comparison::Equal => (bound, bound),
            Comparison::NotEqual => return None,
        };
        Some(Self { low, high })
    }

    #[inline]
    pub fn contains(self, number: Option<f32>) -> bool {
        number.is_some_and(|number| (self.low <= number) & (number <= self.high))
    }
}
