//! Turns conditions into jumps.

use super::lowering::{Label, Lowering};
use super::{NumberRange, Operation};
use crate::Value;
use crate::program::{Comparison, Node, NodeId, Unary};
use crate::run::Word;

impl Lowering<'_> {
    /// Adds instructions that jump to `target` if a node's truth is `jumps_if`, and otherwise go on.
    pub(super) fn test(&mut self, id: NodeId, jumps_if: bool, target: Label) {
        let test = match self.program.node(id) {
            _ if self.is_long() => self.test_value(id),
            Node::Unary(Unary::Not, inner) => {
                self.unpaid += 1;
                return self.test(inner, !jumps_if, target);
            }
            Node::And(left, right) => return self.test_both([left, right], false, jumps_if, target),
            Node::Or(left, right) => return self.test_both([left, right], true, jumps_if, target),
            Node::Compare(comparison, left, right) if self.has_free_registers() => {
                return self.compare(comparison, [left, right], jumps_if, target);
            }
            Node::Unary(Unary::Exists, inner) => {
                self.operand(inner);
                Operation::IsPresent
            }
            Node::CachedLet { slot, value } if is_condition(self.program.node(value)) => {
                return self.test_cached(slot, value, jumps_if, target);
            }
            Node::Field(thing, field) if matches!(self.program.node(thing), Node::Item(0)) => {
                self.unpaid += 2;
                Operation::ItemFieldIsTrue(field)
            }
            Node::Field(thing, field) => {
                self.operand(thing);
                Operation::FieldIsTrue(field)
            }
            Node::In(state) => {
                self.unpaid += 1;
                Operation::IsActive(state)
            }
            Node::Sense(sense) => {
                self.unpaid += 1;
                Operation::SenseIsTrue(sense)
            }
            _ => self.test_value(id),
        };
        self.add_test(test, jumps_if, target);
    }

    /// Works a node out, and gives the test of whether it is true.
    fn test_value(&mut self, id: NodeId) -> Operation {
        self.value(id);
        Operation::Is(true.into())
    }

    /// An `and` or an `or`. If its left operand is `decisive`, then so is the whole.
    fn test_both(&mut self, [left, right]: [NodeId; 2], decisive: bool, jumps_if: bool, target: Label) {
        let end = self.new_label();
        self.unpaid += 1;
        self.test(left, decisive, if decisive == jumps_if { target } else { end });
        self.test(right, jumps_if, target);
        self.place(end);
    }

    fn compare(&mut self, comparison: Comparison, [left, right]: [NodeId; 2], jumps_if: bool, target: Label) {
        let end = self.new_label();
        let test = match (self.program.node(left), self.test_against_constant(comparison, right)) {
            (Node::Sense(sense), Some(Operation::IsWithin(range))) => {
                self.unpaid += 2;
                Operation::SenseIsWithin(sense, range)
            }
            (_, Some(test)) => {
                self.operand(left);
                test
            }
            (_, None) => {
                // A comparison with an absent value is false.
                let register = self.two_operands(left, right, if jumps_if { end } else { target });
                Operation::Compare { comparison, register }
            }
        };
        self.add_test(test, jumps_if, target);
        self.place(end);
    }

    fn test_against_constant(&self, comparison: Comparison, right: NodeId) -> Option<Operation> {
        match self.program.node(right) {
            Node::Constant(Value::Number(bound)) => {
                NumberRange::of(comparison, bound).map(Operation::IsWithin)
            }
            Node::Constant(option @ Value::Choice(_)) if comparison == Comparison::Equal => {
                Some(Operation::Is(option.into()))
            }
            _ => None,
        }
    }

    /// The value of a condition.
    pub(super) fn truth(&mut self, condition: NodeId) {
        let is_true = self.new_label();
        let end = self.new_label();
        self.test(condition, true, is_true);
        self.add_jump(Operation::JumpWith(false.into()), end);
        self.place(is_true);
        self.add(Operation::Constant(Word::from(true)));
        self.place(end);
    }

    fn test_cached(&mut self, slot: u8, condition: NodeId, jumps_if: bool, target: Label) {
        let recalled = self.new_label();
        let end = self.new_label();
        let (if_true, if_false) = if jumps_if { (target, end) } else { (end, target) };
        self.add_jump(Operation::Recall { slot }, recalled);
        self.decide(slot, condition, if_true, if_false);
        self.place(recalled);
        self.add_test(Operation::Is(true.into()), jumps_if, target);
        self.place(end);
    }

    /// Begins a `let` by testing its condition, and caches the answer.
    pub(super) fn decide(&mut self, slot: u8, condition: NodeId, if_true: Label, if_false: Label) {
        let is_true = self.new_label();
        self.unpaid += 1;
        self.test(condition, true, is_true);
        self.add_jump(Operation::Decide { slot, answer: false }, if_false);
        self.place(is_true);
        self.add_jump(Operation::Decide { slot, answer: true }, if_true);
    }
}

/// Whether a node is always true or false, and is worked out by jumping.
pub(super) fn is_condition(node: Node) -> bool {
    matches!(
        node,
        Node::Unary(Unary::Not | Unary::Exists, _)
            | Node::Compare(..)
            | Node::And(..)
            | Node::Or(..)
            | Node::In(_)
    )
}
