//! Lowers conditions to the table of branches.

use super::{Compiled, Compiler};
use crate::program::{Branch, BranchId, Node, NodeId, NumberRange, Test, Unary};
use crate::syntax::ast::Expr;
use crate::{Type, Value};

impl<'a> Compiler<'a, '_> {
    /// The first branch of a condition's test. A missing condition is always true.
    pub(super) fn guard(&mut self, condition: Option<&Expr<'a>>) -> Compiled<BranchId> {
        let Some(condition) = condition else { return Ok(BranchId::TRUE) };
        let node = self.typed_and_charged(condition, Type::Bool)?;
        Ok(self.branch_on(node))
    }

    pub(super) fn branch_on(&mut self, condition: NodeId) -> BranchId {
        self.lower(condition, BranchId::TRUE, BranchId::FALSE)
    }

    fn lower(&mut self, node: NodeId, if_true: BranchId, if_false: BranchId) -> BranchId {
        let at = |node: NodeId| self.program.nodes[node.0 as usize];
        let test = match at(node) {
            Node::Constant(value) => return if value.is_true() { if_true } else { if_false },
            Node::Unary(Unary::Not, inner) => return self.lower(inner, if_false, if_true),
            Node::And(left, right) => {
                let rest = self.lower(right, if_true, if_false);
                return self.lower(left, rest, if_false);
            }
            Node::Or(left, right) => {
                let rest = self.lower(right, if_true, if_false);
                return self.lower(left, if_true, rest);
            }
            Node::Sense(sense) => Test::Sense(sense),
            Node::Compare(comparison, left, right) => match (at(left), at(right)) {
                (Node::Sense(sense), Node::Constant(Value::Number(bound))) => {
                    match NumberRange::of(comparison, bound) {
                        Some(range) => Test::SenseWithin(sense, range),
                        None => Test::Node(node),
                    }
                }
                _ => Test::Node(node),
            },
            _ => Test::Node(node),
        };
        self.program.branches.push(Branch { test, if_true, if_false });
        BranchId(self.program.branches.len() as u32 - 1)
    }
}
