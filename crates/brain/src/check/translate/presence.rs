//! Whether a value in a guard is present.

use super::{Meaning, Moment, Translator};
use crate::Value;
use crate::check::facts;
use crate::check::logic::Formula;
use crate::program::{Binary, Callee, Fold, Node, NodeId, Program, Unary};

/// Adding less than this to a finite number cannot overflow.
const SMALL: f32 = 1e30;

impl Translator<'_> {
    /// That a value is not absent.
    pub(super) fn presence(&mut self, id: NodeId, moment: Moment) -> Formula {
        let (term, moment) = self.key(id, moment);
        if let Some(&known) = self.presences.get(&(term, moment)) {
            return known;
        }
        let (needed, is_enough) = self.needs(id, moment);
        let own = if is_enough { Formula::TRUE } else { self.flag(Meaning::Presence(term)) };
        let formula = self.logic.and(needed, own);
        self.presences.insert((term, moment), formula);
        formula
    }

    /// What a value needs in order to be present, and whether that is all.
    fn needs(&mut self, id: NodeId, moment: Moment) -> (Formula, bool) {
        let words = &self.program.vocabulary;
        match self.node(id) {
            Node::Constant(value) => {
                (Formula::TRUE.equal_to(value != Value::Absent), value.thing().is_none())
            }
            Node::Sense(sense) => (Formula::TRUE, !words.senses()[sense.index()].may_be_absent),
            Node::Variable(variable) => (Formula::TRUE, self.is_always_set[usize::from(variable)]),
            Node::TimeIn(state) => (self.active(state, moment), true),
            Node::Refused(_)
            | Node::Winner(_)
            | Node::Stood(..)
            | Node::In(_)
            | Node::Here
            | Node::Random { .. }
            | Node::Compare(..)
            | Node::And(..)
            | Node::Or(..) => (Formula::TRUE, true),
            Node::Unary(Unary::Not | Unary::Exists, _) | Node::Fold(Fold::Any | Fold::Count, _) => {
                (Formula::TRUE, true)
            }
            Node::Field(thing, field) => {
                (self.presence(thing, moment), !words.fields()[field.index()].may_be_absent)
            }
            Node::Unary(operator, inner) => (self.presence(inner, moment), !matches!(operator, Unary::Sqrt)),
            Node::Binary(operator, left, right) => {
                (self.all_present([left, right], moment), self.is_finite(operator, [left, right]))
            }
            Node::Toward(from, to, step) => (self.all_present([from, to, step], moment), false),
            Node::Call(callee, arguments) => {
                let mut all = Formula::TRUE;
                for &argument in &self.program.arguments[arguments as usize] {
                    let is_present = self.presence(argument, moment);
                    all = self.logic.and(all, is_present);
                }
                (all, matches!(callee, Callee::Function(_)) && self.bounds(self.without_lets(id)).is_total)
            }
            Node::First(one, other) => {
                let one = self.presence(one, moment);
                let other = self.presence(other, moment);
                (self.logic.or(one, other), true)
            }
            Node::If(condition, then, otherwise) => {
                let condition = self.truth(condition, moment);
                let then = self.presence(then, moment);
                let otherwise = self.presence(otherwise, moment);
                (self.logic.either(condition, then, otherwise), true)
            }
            Node::Fold(Fold::Lowest(key) | Fold::Highest(key), list) => {
                (self.any(self.program.lists[list.0 as usize]), self.is_distance_to_item(key))
            }
            _ => (Formula::TRUE, false),
        }
    }

    /// Whether a key is the distance from the agent to the thing under test, which every thing in a list has.
    fn is_distance_to_item(&self, key: NodeId) -> bool {
        let Node::Binary(Binary::Distance, from, to) = self.node(key) else { return false };
        let Node::Unary(Unary::Position, thing) = self.node(to) else { return false };
        matches!(self.node(from), Node::Here) && matches!(self.node(thing), Node::Item(0))
    }

    /// Whether an operation is sure to give a finite result. The places that an agent senses are taken to be near enough.
    fn is_finite(&self, operator: Binary, operands: [NodeId; 2]) -> bool {
        let mut operands = operands.into_iter().map(|operand| self.node(operand));
        match operator {
            Binary::Min | Binary::Max | Binary::Point => true,
            Binary::Add | Binary::Subtract => {
                operands.any(|node| matches!(node, Node::Constant(Value::Number(by)) if by.abs() < SMALL))
            }
            Binary::Distance => operands
                .all(|node| matches!(node, Node::Here | Node::Sense(_) | Node::Unary(Unary::Position, _))),
            _ => false,
        }
    }

    pub(super) fn all_present<const N: usize>(&mut self, nodes: [NodeId; N], moment: Moment) -> Formula {
        let each = nodes.map(|node| self.presence(node, moment));
        each.into_iter().fold(Formula::TRUE, |all, one| self.logic.and(all, one))
    }
}

/// For each variable, whether it is only ever given constants, senses that are never absent, or what `is_sure` accepts.
pub(super) fn always_set(program: &Program, is_sure: impl Fn(Node) -> bool) -> Vec<bool> {
    let is_present = |node: NodeId| match program.node(node) {
        sure if is_sure(sure) => true,
        Node::Constant(value) => value != Value::Absent && value.thing().is_none(),
        Node::Sense(sense) => !program.vocabulary.senses()[sense.index()].may_be_absent,
        _ => false,
    };
    let mut always: Vec<_> = program.variables.iter().map(|&start| is_present(start)).collect();
    for (variable, value) in facts::assignments(program.all_action_lines()) {
        always[variable] &= is_present(value);
    }
    // A host may hand a team variable any value.
    for shared in &program.team_variables {
        always[shared.variable] = false;
    }
    always
}
