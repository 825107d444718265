//! Notes which part of a condition's text became which node.

use super::Compiler;
use crate::Type;
use crate::notes::{Condition, TestNote};
use crate::program::NodeId;
use crate::syntax::tree::{Expr, Form, Infix};

impl Compiler<'_, '_> {
    /// For a condition that has been compiled. There is nothing to note of `none`.
    pub(super) fn note_condition(&self, condition: &Expr) -> Option<Condition> {
        let ((node, _), mut tests) = (self.compiled_as(condition)?, Vec::new());
        self.note_tests(condition, &mut tests);
        Some(Condition { span: condition.span.clone(), node, tests })
    }

    fn note_tests(&self, expr: &Expr, tests: &mut Vec<TestNote>) {
        let (shown, name): (Vec<&Expr>, _) = match &*expr.form {
            Form::Not(inner) => return self.note_tests(inner, tests),
            Form::Infix(Infix::And | Infix::Or, left, right) => {
                return [left, right].into_iter().for_each(|side| self.note_tests(side, tests));
            }
            Form::Infix(Infix::Compare(_), left, right) => (vec![left, right], None),
            Form::Call(_, arguments) => (arguments.iter().collect(), None),
            Form::Name(name) => (Vec::new(), Some(name.text)),
            _ => (Vec::new(), None),
        };
        let Some((node, _)) = self.compiled_as(expr) else { return };
        let operand = |expr: &Expr| self.compiled_as(expr).map(|(node, ty)| (expr.span.end, node, ty));
        let operands = shown.into_iter().filter(|expr| !self.speaks_for_itself(expr)).filter_map(operand);
        let lets = &self.program.notes.lets;
        let names = name.and_then(|name| self.lets.get(name).copied()).filter(|&at| lets[at].value == node);
        tests.push(TestNote { span: expr.span.clone(), node, operands: operands.collect(), names });
    }

    /// A number or an option that is written out, as against a constant's name.
    fn speaks_for_itself(&self, expr: &Expr) -> bool {
        self.compiled_as(expr).is_some_and(|(node, ty)| {
            self.constant_of(node).is_some() && (ty != Type::Number || !matches!(*expr.form, Form::Name(_)))
        })
    }

    fn compiled_as(&self, expr: &Expr) -> Option<(NodeId, Type)> {
        self.compiled.get(&(expr.span.start, expr.span.end)).copied()
    }
}
