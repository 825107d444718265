//! Notes which part of a condition's text became which node.

use super::Compiler;
use crate::Type;
use crate::notes::{Condition, OperandNote, TestNote};
use crate::program::{Binary, NodeId};
use crate::syntax::ast::{Expr, Form, Infix};

/// A number with more parts than this is shown whole.
const MOST_FACTORS: usize = 16;

impl Compiler<'_, '_> {
    /// The condition must have been compiled already. There is no note if it is just `none`.
    pub(super) fn note_condition(&self, condition: &Expr) -> Option<Condition> {
        let (node, _) = self.compiled_as(condition)?;
        let mut tests = Vec::new();
        self.note_tests(condition, &mut tests);
        Some(Condition { span: condition.span.clone(), node, tests })
    }

    /// What is multiplied to make a number, or else what is added up. It must have been compiled already.
    pub(super) fn note_factors(&self, number: &Expr) -> Vec<TestNote> {
        let mut parts = Vec::new();
        let is_sum = matches!(*number.form, Form::Infix(Infix::Arithmetic(Binary::Add), ..));
        self.note_parts(number, if is_sum { Binary::Add } else { Binary::Multiply }, &mut parts);
        if let [TestNote { named_let: Some(name), .. }] = parts[..] {
            return self.program.notes.lets[name].factors.clone();
        }
        if parts.len() > MOST_FACTORS {
            return self.note_test(number).into_iter().collect();
        }
        parts
    }

    fn note_parts(&self, expr: &Expr, joined_by: Binary, parts: &mut Vec<TestNote>) {
        match &*expr.form {
            Form::Infix(Infix::Arithmetic(operator), left, right) if *operator == joined_by => {
                self.note_parts(left, joined_by, parts);
                self.note_parts(right, joined_by, parts);
            }
            _ => parts.extend(self.note_test(expr)),
        }
    }

    fn note_tests(&self, expr: &Expr, tests: &mut Vec<TestNote>) {
        match &*expr.form {
            Form::Not(inner) => self.note_tests(inner, tests),
            Form::Infix(Infix::And | Infix::Or, left, right) => {
                self.note_tests(left, tests);
                self.note_tests(right, tests);
            }
            _ => tests.extend(self.note_test(expr)),
        }
    }

    fn note_test(&self, test: &Expr) -> Option<TestNote> {
        let (node, _) = self.compiled_as(test)?;
        let operands = match &*test.form {
            Form::Infix(Infix::Compare(_), left, right) => vec![left, right],
            Form::Call(_, arguments) => arguments.iter().collect(),
            _ => Vec::new(),
        };
        let operands = operands.into_iter().filter_map(|operand| self.note_operand(operand)).collect();
        let named_let = match &*test.form {
            Form::Name(name) => self.lets.get(name.text).copied(),
            _ => None,
        };
        // A message's value may have the same name as a `let`, and hide it.
        let named_let = named_let.filter(|&position| self.program.notes.lets[position].value == node);
        Some(TestNote { span: test.span.clone(), node, operands, named_let })
    }

    /// There is none for a constant whose text already shows its value. The name of a number does not.
    pub(super) fn note_operand(&self, operand: &Expr) -> Option<OperandNote> {
        let (node, ty) = self.compiled_as(operand)?;
        let is_named_number = ty == Type::Number && matches!(*operand.form, Form::Name(_));
        if self.constant_of(node).is_some() && !is_named_number {
            return None;
        }
        Some(OperandNote { end: operand.span.end, node, ty })
    }

    pub(super) fn compiled_as(&self, expr: &Expr) -> Option<(NodeId, Type)> {
        self.compiled.get(&(expr.span.start, expr.span.end)).copied()
    }
}
