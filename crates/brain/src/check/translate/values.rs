//! Whether the argument of a leaf, or a score, has a value, and whether a score is above 0.
//!
//! This knows more than `presence` does of guards. A rule that passed the check in a release must go on passing.

use super::{Moment, Translator};
use crate::Value::Number;
use crate::check::logic::Formula;
use crate::program::{Binary, Callee, Function, Node, NodeId};

impl Translator<'_> {
    /// That a value is not absent.
    pub fn has_value(&mut self, id: NodeId, moment: Moment) -> Formula {
        let program = self.program;
        let id = self.without_lets(id);
        match program.node(id) {
            Node::Sense(sense) if program.vocabulary.is_never_absent(sense) => Formula::TRUE,
            Node::Variable(variable) if self.always_has_value[usize::from(variable)] => Formula::TRUE,
            Node::First(one, other) => {
                let one = self.has_value(one, moment);
                let other = self.has_value(other, moment);
                self.logic.or(one, other)
            }
            Node::If(condition, then, otherwise) => {
                let condition = self.truth(condition, moment);
                let then = self.has_value(then, moment);
                let otherwise = self.has_value(otherwise, moment);
                self.logic.either(condition, then, otherwise)
            }
            operation if self.bounds(id).is_total => {
                let mut all = Formula::TRUE;
                for operand in program.operands(operation).once {
                    let has_value = self.has_value(operand, moment);
                    all = self.logic.and(all, has_value);
                }
                all
            }
            _ => self.presence(id, moment),
        }
    }

    /// That a number is above 0, given that it is present.
    pub fn is_positive(&mut self, id: NodeId, moment: Moment) -> Formula {
        let bounds = self.bounds(id);
        if bounds.low > 0.0 || bounds.high <= 0.0 {
            return Formula::TRUE.equal_to(bounds.low > 0.0);
        }
        if let Node::If(condition, then, otherwise) = self.node(id) {
            let condition = self.truth(condition, moment);
            let then = self.is_positive(then, moment);
            let otherwise = self.is_positive(otherwise, moment);
            return self.logic.either(condition, then, otherwise);
        }
        // What is needed is not always enough, since a tiny result is rounded to 0.
        let needed = self.needed_to_be_positive(id, moment);
        let [_, is_at_most_zero] = self.against(id, Number(0.0));
        self.logic.and(needed, !is_at_most_zero)
    }

    fn needed_to_be_positive(&mut self, id: NodeId, moment: Moment) -> Formula {
        match self.node(id) {
            Node::Binary(
                operator @ (Binary::Multiply | Binary::Min | Binary::Max | Binary::Add),
                left,
                right,
            ) => {
                let may_both_be_negative = self.bounds(left).low < 0.0 && self.bounds(right).low < 0.0;
                let left = self.is_positive(left, moment);
                let right = self.is_positive(right, moment);
                match operator {
                    Binary::Multiply if may_both_be_negative => Formula::TRUE,
                    Binary::Multiply | Binary::Min => self.logic.and(left, right),
                    _ => self.logic.or(left, right),
                }
            }
            Node::Call(Callee::Function(Function::Ramp | Function::Smooth), arguments) => {
                let arguments = &self.program.arguments[arguments as usize];
                let (Some(from), Some(to)) = (self.constant(arguments[1]), self.constant(arguments[2]))
                else {
                    return Formula::TRUE;
                };
                let [is_below_start, is_at_most_start] = self.against(arguments[0], Number(from));
                if from < to {
                    !is_at_most_start
                } else {
                    // With both ends the same, it is a step up at that number.
                    is_below_start.equal_to(from > to)
                }
            }
            _ => Formula::TRUE,
        }
    }
}
