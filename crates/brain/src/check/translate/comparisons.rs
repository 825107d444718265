//! How two values compare.

use std::cmp::Ordering;

use super::{Meaning, Moment, Translator};
use crate::check::logic::Formula;
use crate::program::{Comparison, Fold, Node, NodeId};
use crate::run::arithmetic;
use crate::{Type, Value};

impl Translator<'_> {
    /// How two values compare, given that both are present.
    pub(super) fn relation(
        &mut self,
        comparison: Comparison,
        left: NodeId,
        right: NodeId,
        moment: Moment,
    ) -> Formula {
        let is_number = |id| matches!(self.node(id), Node::Constant(Value::Number(_)));
        let [is_less, is_at_most] = match (self.node(left), self.node(right)) {
            (Node::Constant(left), Node::Constant(right)) => {
                return Formula::TRUE.equal_to(arithmetic::compare(comparison, left, right));
            }
            // Only the rule of an option asks about a winner, and always with `==`.
            (Node::Winner(best), Node::Constant(Value::Choice(option))) => {
                return self.wins(best as usize, option.into(), moment);
            }
            // As in `hp < (if in flee then 70 else 50)`.
            (_, Node::If(condition, then, otherwise)) if is_number(then) && is_number(otherwise) => {
                let condition = self.truth(condition, moment);
                let then = self.relation(comparison, left, then, moment);
                let otherwise = self.relation(comparison, left, otherwise, moment);
                return self.logic.either(condition, then, otherwise);
            }
            (_, Node::Constant(Value::Bool(truth))) => {
                return self.truth(left, moment).equal_to(truth == (comparison == Comparison::Equal));
            }
            (_, Node::Constant(bound @ (Value::Number(_) | Value::Choice(_)))) => self.against(left, bound),
            (Node::Constant(Value::Bool(_) | Value::Number(_) | Value::Choice(_)), _) => {
                return self.relation(mirrored(comparison), right, left, moment);
            }
            _ => {
                let one = self.term(left);
                let other = self.term(right);
                match one.cmp(&other) {
                    Ordering::Equal => [Formula::FALSE, Formula::TRUE],
                    // Two values share one unknown for their order, whichever is written first.
                    Ordering::Greater => return self.relation(mirrored(comparison), right, left, moment),
                    Ordering::Less => {
                        let order = self.unknown(Meaning::Order(one, other), -1..=1);
                        [self.logic.at_most(order, -1), self.logic.at_most(order, 0)]
                    }
                }
            }
        };
        match comparison {
            Comparison::Less => is_less,
            Comparison::LessOrEqual => is_at_most,
            Comparison::Greater => !is_at_most,
            Comparison::GreaterOrEqual => !is_less,
            Comparison::Equal => self.logic.and(is_at_most, !is_less),
            Comparison::NotEqual => self.logic.or(is_less, !is_at_most),
        }
    }

    /// That a value is less than a constant, and that it is at most that.
    pub(super) fn against(&mut self, id: NodeId, bound: Value) -> [Formula; 2] {
        let term = self.term(id);
        let (unknown, bounds) = match (self.node(id), bound) {
            (Node::Fold(Fold::Count, list), Value::Number(bound)) => {
                let count = self.count(self.program.lists[list.0 as usize]);
                (count, [(bound.ceil() - 1.0) as i32, bound.floor() as i32])
            }
            (node, Value::Number(bound)) => {
                let [low, high] =
                    if let Node::Random { .. } | Node::Call(..) | Node::TimeIn(_) | Node::Age(_) = node {
                        [self.bounds(id).low, self.bounds(id).high]
                    } else {
                        [f32::MIN, f32::MAX]
                    };
                let number = self.unknown(Meaning::Number(term), rank(low)..=rank(high));
                (number, [rank(bound) - 1, rank(bound)])
            }
            (node, option) => {
                let option = option.choice().unwrap_or(0) as i32;
                let last = self.options(node) as i32 - 1;
                (self.unknown(Meaning::Option(term), 0..=last), [option - 1, option])
            }
        };
        bounds.map(|bound| self.logic.at_most(unknown, bound))
    }

    /// How many options a choice has, at most.
    fn options(&self, node: Node) -> usize {
        let words = &self.program.vocabulary;
        let ty = match node {
            Node::Sense(sense) => Some(words.senses()[sense.index()].ty),
            Node::Field(_, field) => Some(words.fields()[field.index()].ty),
            _ => None,
        };
        if let Some(Type::Choice(id)) = ty {
            words.choices()[id.index()].options.len()
        } else {
            1 << u16::BITS
        }
    }
}

/// The place of a finite number among all of them, so that the next one up has the next rank.
fn rank(number: f32) -> i32 {
    let magnitude = number.abs().to_bits() as i32;
    if number < 0.0 { -magnitude } else { magnitude }
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        symmetric => symmetric,
    }
}
